// One app under test: `server.mjs <framework> <variant>`. It tells its parent its port, and its CPU time when asked.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import express from 'express'
import { Hono } from 'hono'
import { html } from 'hono/html'
import { convert } from 'markdown-for-agents'
import { agentlane as forHono } from '../../dist/adapters/hono/index.js'
import { agentlane as forNode } from '../../dist/adapters/node/index.js'

const SECTIONS = Array.from({ length: 150 }, (_, index) => ({
  title: `Step ${index}`,
  href: `/guide/step-${index}`,
  text: 'Install the package, add one line to the server & reload. Nothing else changes for the people who visit.',
}))

const render = (sections = SECTIONS) =>
  html`<!doctype html><html><head><title>Guide</title></head><body><main><h1>Guide</h1>${sections.map(
    ({ title, href, text }) =>
      html`<section class="step"><h2>${title}</h2><p>${text} <a href="${href}">More</a></p><pre><code>npm install</code></pre></section>`,
  )}</main></body></html>`.toString()

const STORED = Buffer.from(render()).toString()
const SMALL = Buffer.from(render(SECTIONS.slice(0, 50))).toString()
const LARGE = Buffer.from(render(Array(5).fill(SECTIONS).flat())).toString()
const PAGES = {
  '/hello': () => '<h1>Hello</h1>',
  '/small': () => SMALL,
  '/stored': () => STORED,
  '/large': () => LARGE,
  '/rendered': render,
}

/** The least that markdown-for-agents' own middleware does: convert the page and count its tokens. */
function peer(page) {
  const { markdown, tokenEstimate } = convert(page, { extract: true })
  return [markdown, { 'content-type': 'text/markdown', 'x-markdown-tokens': String(tokenEstimate.tokens) }]
}

const APPS = {
  Express(variant) {
    const app = express()
    if (variant === 'empty') app.use((_req, _res, next) => next())
    if (variant === 'agentlane') app.use(forNode())
    for (const [path, page] of Object.entries(PAGES)) {
      app.get(path, (_req, res) => {
        if (variant !== 'peer') return res.send(page())
        const [markdown, headers] = peer(page())
        res.set(headers).send(markdown)
      })
    }
    return app
  },
  Hono(variant) {
    const app = new Hono()
    if (variant === 'empty') app.use((_c, next) => next())
    if (variant === 'agentlane') app.use(forHono())
    for (const [path, page] of Object.entries(PAGES)) {
      app.get(path, (c) => {
        if (variant !== 'peer') return c.html(page())
        const [markdown, headers] = peer(page())
        return c.body(markdown, 200, headers)
      })
    }
    return getRequestListener(app.fetch)
  },
}

const [framework, variant] = process.argv.slice(2)
const server = createServer(APPS[framework](variant)).listen(0, '127.0.0.1')
await once(server, 'listening')
process.on('message', () => process.send(process.cpuUsage()))
process.on('disconnect', () => process.exit())
process.send(server.address().port)
