import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getRequestAgent } from 'agentlane/detect'
import { htmlToMarkdown } from 'agentlane/markdown'
import compression from 'compression'
import express from 'express'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { login, pages } from '../adapters/apps/node-site.mjs'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { ROOT, runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, listen, MARKDOWN, send } from '../support/http.ts'
import { page } from '../support/site.ts'
import { pathWithNode24 } from './support/node24.ts'
import { installProject } from './support/project.ts'
import { startOnWorkerd } from './support/workerd.ts'

let project: Awaited<ReturnType<typeof installProject>>

const source = (path) => readFileSync(join(ROOT, path), 'utf8').replace('../../conformance/site.mjs', './site.mjs')

beforeAll(async () => {
  const files = {
    'worker.mjs': source('examples/worker/worker.mjs'),
    'stored-worker.mjs': source('examples/worker/worker.mjs').replace(
      'agentlane()',
      "agentlane({ site: { index: '/llms-index' } })",
    ),
    'node.mjs': source('test/adapters/apps/node.mjs'),
    'node-site.mjs': source('test/adapters/apps/node-site.mjs'),
    'hono.mjs': source('test/adapters/apps/hono.mjs'),
    'hono-anywhere.mjs': source('test/adapters/apps/hono-anywhere.mjs'),
    'h3.mjs': source('test/adapters/apps/h3-v2.mjs'),
  }
  // miniflare needs a newer Node than agentlane does.
  project = await installProject('test/hosts/runtimes', { files, env: { PATH: pathWithNode24() } })
})

/** Bun's and Deno's binaries come in one package a platform. No install script has run to link them. */
function binary(scope, file) {
  const packages = join(project.path, 'node_modules', scope)
  return join(packages, readdirSync(packages).sort()[0], file)
}

const onWorkerd = (app, env = {}) => startOnWorkerd(project, join(project.path, app), env)

const ENV = { env: { AGENTLANE_AGENT: 'cursor' } }
const DENO_SERVE = ['serve', '--allow-env', '--no-remote', '--host', '127.0.0.1', '--port', '{port}']

const RUNTIMES = {
  [`Node.js/${process.versions.node.split('.')[0]}`]: (app) =>
    project.start([process.execPath, 'on-node.mjs', `./${app}`], ENV),
  'Node.js/24': (app) => project.start(['node', 'on-node.mjs', `./${app}`], ENV),
  Bun: (app) => project.start([binary('@oven', 'bin/bun'), '--no-install', 'on-bun.mjs', `./${app}`], ENV),
  Deno: (app) => project.start([binary('@deno', 'deno'), ...DENO_SERVE, app], ENV),
  'Cloudflare-Workers': onWorkerd,
}

const SAMPLE =
  '<h2>Caf&eacute; 日本</h2><p><a href="../b">A *link*</a></p><pre><code class="language-js">if (a)\n  b()</code></pre>' +
  '<table><tr><th>a|b</th></tr><tr><td>1</td></tr></table>'

for (const [runtime, start] of Object.entries(RUNTIMES)) {
  conformance(`the core on ${runtime}`, {
    start: () => start('core.mjs'),
    more(site) {
      test('detect, env and markdown give what they give here', async () => {
        const headers = { 'user-agent': 'ClaudeBot/1.0' }
        const { text } = await site.get('/api/libraries', headers, { method: 'POST', body: SAMPLE })
        expect(JSON.parse(text)).toEqual({
          runtime: expect.stringContaining(runtime),
          requestAgent: getRequestAgent({ headers: new Headers(headers) }),
          givenAgent: expect.objectContaining({ name: 'gemini' }),
          ambientAgent: start === onWorkerd ? undefined : 'cursor',
          markdown: htmlToMarkdown(SAMPLE, { url: 'https://site.example/a/' }),
        })
      })

      test('other character sets are read', async () => {
        expectMarkdown(await site.get('/latin.md'), 'Café €')
        expectMarkdown(await site.get('/sjis.md'), '日本')
      })
    },
  })
}

for (const runtime of ['Bun', 'Deno', 'Cloudflare-Workers']) {
  conformance(`Hono with the app on ${runtime}`, { start: () => RUNTIMES[runtime]('hono-anywhere.mjs') })
  conformance(`h3 2 on ${runtime}`, { start: () => RUNTIMES[runtime]('h3.mjs') })
}

for (const runtime of ['Bun', 'Deno']) {
  conformance(`the core with MCP on ${runtime}`, { mcp: true, start: () => RUNTIMES[runtime]('with-mcp.mjs') })
}
conformance('the core with MCP on Cloudflare-Workers', {
  mcp: true,
  start: () => onWorkerd('with-mcp.mjs', { COMPATIBILITY_FLAG: 'nodejs_compat' }),
})

const WITH_NODE_HTTP = {
  'Node.js/24': () => ['node'],
  Bun: () => [binary('@oven', 'bin/bun'), '--no-install'],
  Deno: () => [binary('@deno', 'deno'), 'run', '--allow-env', '--allow-net=127.0.0.1', '--no-remote'],
}

for (const [runtime, command] of Object.entries(WITH_NODE_HTTP)) {
  conformance(`agentlane/node on ${runtime}`, { start: () => project.start([...command(), 'on-node-http.mjs']) })
}

conformance('Hono without the app on Bun', {
  start: () => RUNTIMES.Bun('hono.mjs'),
  more(site) {
    test('a made-up ticket changes nothing', async () => {
      expectMarkdown(await site.get('/guide', { ...MARKDOWN, 'agentlane-ticket': crypto.randomUUID() }), 'Guide')
    })
  },
})

conformance('the Worker example, in front of an origin that always compresses', {
  async start() {
    const origin = await listen(
      express()
        .use((req, _res, next) => {
          req.headers['accept-encoding'] = req.headers.range ? 'identity' : 'gzip'
          next()
        })
        .get('/moved', (req, res) => res.redirect(`http://${req.host}/guide`))
        .use(compression({ threshold: 0 }), login, pages),
    )
    const worker = await onWorkerd('worker.mjs', { ORIGIN: origin.url })
    return { url: worker.url, close: () => Promise.all([worker.close(), origin.close()]) }
  },
  more(site) {
    test("a redirect to the origin's own address stays on the public one", async () => {
      expect((await site.get('/moved', BROWSER)).headers.location).toBe(`${site.url}/guide`)
      expect((await site.get('/moved.md')).headers.location).toBe(`${site.url}/guide.md`)
    })

    test("with Cloudflare's own header, which Access may have passed, an unpublished page is asked for by its own URL", async () => {
      const { status, headers } = await site.get('/poem.md', { 'cf-connecting-ip': '198.51.100.9' })
      expect([status, headers.location]).toEqual([307, '/poem?format=md'])
    })

    test('a person who accepts compression can read the page', async () => {
      expectHtml(await site.get('/guide', { ...BROWSER, 'accept-encoding': 'gzip' }), 'Guide')
    })
  },
})

test('a Worker answers from a stored index, and reads no page for it', async () => {
  const folder = makeFolder({ 'firing.html': page('Firing', '<h2>Cooling</h2><p>Shut the damper.</p>') })
  onTestFinished(folder.remove)
  await runCli(['index', folder.path, '--out', join(folder.path, 'llms-index')])
  const asked = []
  const origin = await listen(express().use(express.static(folder.path, { setHeaders: (_, file) => asked.push(file) })))
  onTestFinished(origin.close)
  const worker = await onWorkerd('stored-worker.mjs', { ORIGIN: origin.url })
  onTestFinished(worker.close)
  for (const path of ['/llms.txt', '/llms-full.txt', '/.well-known/search?q=damper', '/cooling.md'])
    expect((await send(worker.url, path)).text, path).toContain(`${worker.url}/firing.html`)
  expect(asked.filter((file) => !file.includes('llms-index'))).toEqual([])
})

test('the docs show these apps', () => {
  expectSnippets('docs/frameworks.md', 'Bun, Deno and any Fetch handler', 'test/hosts/runtimes/core.mjs')
  expectSnippets('docs/frameworks.md', 'A Worker in front of any site', 'examples/worker/worker.mjs')
})
