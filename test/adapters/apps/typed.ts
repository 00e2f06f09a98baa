// Compiled, never run: each adapter's type fits its framework.
import { createServer } from 'node:http'
import { agentlane as forFastify } from 'agentlane/fastify'
import { agentlane as forH3 } from 'agentlane/h3'
import { agentlane as forHono } from 'agentlane/hono'
import { agentlane as forKoa } from 'agentlane/koa'
import { agentlane as forNode } from 'agentlane/node'
import express from 'express'
import Fastify from 'fastify'
import { createApp } from 'h3'
import { H3 } from 'h3-v2'
import { Hono } from 'hono'
import Koa from 'koa'

const lane = forNode()
createServer((req, res) => lane(req, res, () => res.end()))
express()
  .use(forNode())
  .use('/docs', forNode({ sharedCache: true }))
Fastify().register(forFastify()).register(forFastify, { sharedCache: true })
new Koa<{ user: string }>().use(forKoa())
createApp().use(forH3()).use('/docs', forH3())
new H3().use(forH3())

const app = new Hono<{ Bindings: { NAME: string }; Variables: { user: string } }>()
app.use(forHono({ app })).use('/docs/*', forHono())

// @ts-expect-error: no such option
forNode({ exclude: [] })
