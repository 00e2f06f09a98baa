import { getRequestListener } from '@hono/node-server'
import { toNodeListener } from 'h3'
import { toNodeHandler } from 'h3-v2/node'
import { conformance } from '../conformance/suite.ts'
import { listen } from '../support/http.ts'
import connect from './apps/connect.mjs'
import express from './apps/express.mjs'
import fastify from './apps/fastify.mjs'
import h3v1 from './apps/h3-v1.mjs'
import h3v2 from './apps/h3-v2.mjs'
import hono from './apps/hono.mjs'
import honoAnywhere from './apps/hono-anywhere.mjs'
import koa from './apps/koa.mjs'
import node from './apps/node.mjs'

/** Hides Node's request and response from the app, as every other runtime does. */
const byFetchAlone = (app) => getRequestListener((request) => app.fetch(request))

const HOSTS = {
  'node:http': () => node,
  Connect: () => connect,
  Express: () => express,
  Fastify: async () => (await fastify.ready()).server,
  Koa: () => koa.callback(),
  'Hono on Node': () => getRequestListener(hono.fetch),
  'Hono by app.fetch': () => byFetchAlone(honoAnywhere),
  'h3 1': () => toNodeListener(h3v1),
  'h3 2 on Node': () => toNodeHandler(h3v2),
  'h3 2 by app.fetch': () => byFetchAlone(h3v2),
}

for (const [name, handler] of Object.entries(HOSTS)) conformance(name, { start: async () => listen(await handler()) })
