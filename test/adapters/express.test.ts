import { readFileSync } from 'node:fs'
import { IncomingMessage, ServerResponse } from 'node:http'
import { Socket } from 'node:net'
import { PassThrough } from 'node:stream'
import { agentlane } from 'agentlane/node'
import compression from 'compression'
import express from 'express'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { expectHtml, expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, listen, MARKDOWN } from '../support/http.ts'
import { page } from '../support/site.ts'
import app from './apps/express.mjs'
import { login, pages } from './apps/node-site.mjs'
import { serveForTest } from './apps/serve.ts'

const compressAll = () => compression({ threshold: 0 })

conformance('Express', { start: () => listen(app) })
conformance('Express, after compression and the login check', {
  start: () => listen(express().use(compressAll(), login, agentlane(), pages)),
})
conformance('Express, as a sub-app under /docs', {
  basePath: '/docs',
  start: () => listen(express().use(login).use('/docs', express().use(agentlane(), pages))),
})

test('the docs show this app', () =>
  expectSnippets('docs/frameworks.md', 'Express and Connect', 'test/adapters/apps/express.mjs'))

const folder = makeFolder({
  'index.html': page('Home', '<a href="/guide">Guide</a>'),
  'guide/index.html': page('Guide'),
  'about.html': page('About'),
  'large.html': page('Large', `${'<p>Some words to fill the page.</p>'.repeat(10_000)}<p>The end.</p>`),
  'notes.md': '# My   notes\n',
  'data.bin': '0123456789',
  'greeting.tpl': page('Hello NAME'),
})
afterAll(folder.remove)

describe('express.static', () => {
  const start = () =>
    serveForTest(express().use(agentlane({ site: { crawl: true } }), compressAll(), express.static(folder.path)))

  test('pages are found by every spelling, through its redirect to a slash', async () => {
    const { get } = await start()
    const titles = { '/index.md': 'Home', '/guide.md': 'Guide', '/about.md': 'About', '/about.html.md': 'About' }
    for (const [path, title] of Object.entries(titles)) expectMarkdown(await get(path), title)
    expect((await get('/large.md')).text).toContain('The end.')
    expect((await get('/llms.txt')).text).toContain('/guide/index.md')
  })

  test('files keep their bytes, validators and ranges', async () => {
    const { get } = await start()
    const notes = await get('/notes.md')
    expect(notes.text).toBe('# My   notes\n')
    expect((await get('/notes.md', { 'if-none-match': notes.headers.etag })).status).toBe(304)
    const part = await get('/data.bin', { ...MARKDOWN, range: 'bytes=2-4' })
    expect([part.status, part.text]).toEqual([206, '234'])
  })

  test("a person's page is still compressed", async () => {
    const response = await (await start()).get('/about.html', { ...BROWSER, 'accept-encoding': 'gzip' })
    expectHtml(response, 'About')
    expect([response.headers['content-encoding'], response.vary]).toEqual(['gzip', ['accept-encoding', 'accept']])
  })
})

test('compression before agentlane compresses the Markdown', async () => {
  const { get } = await serveForTest(express().use(compressAll(), agentlane(), express.static(folder.path)))
  const response = await get('/about.md', { 'accept-encoding': 'gzip' })
  expectMarkdown(response, 'About')
  expect(response.headers['content-encoding']).toBe('gzip')
})

test('res.render, with route parameters and the address behind a trusted proxy', async () => {
  const rendering = express()
    .set('trust proxy', 'loopback')
    .set('views', folder.path)
    .engine('tpl', (file, { name }, done) => done(null, readFileSync(file, 'utf8').replaceAll('NAME', name)))
    .use(agentlane({ site: { pages: ['/hello/tea'] } }))
    .get('/hello/:name', (req, res) => res.render('greeting.tpl', { name: `${req.params.name} at ${req.ip}` }))
  const { get } = await serveForTest(rendering)
  const proxied = { 'x-forwarded-for': '203.0.113.9' }
  expectMarkdown(await get('/hello/tea.md', proxied), 'Hello tea at 203.0.113.9')
  expectMarkdown(await get('/hello/tea', { ...proxied, ...MARKDOWN }), 'Hello tea at 203.0.113.9')
})

test("an error reaches the app's error handler, whose status is kept", async () => {
  const failing = express()
    .use(agentlane(), () => Promise.reject(new Error('no database')))
    .use((error, _req, res, _next) => res.status(500).send(error.message))
  const { status, text } = await (await serveForTest(failing)).get('/a.md')
  expect([status, text]).toEqual([500, 'no database'])
})

test('cookies and CORS headers of earlier middleware come once, on pages and on the index', async () => {
  const earlier = (_req, res, next) => {
    res.cookie('seen', '1').vary('Origin').set('access-control-allow-origin', 'https://app.example')
    next()
  }
  const { get } = await serveForTest(express().use(earlier, agentlane(), express.static(folder.path)))
  for (const path of ['/about.md', '/llms.txt']) {
    const { headers, vary } = await get(path)
    expect([headers['set-cookie'], headers['access-control-allow-origin']]).toEqual([
      ['seen=1; Path=/'],
      'https://app.example',
    ])
    expect(vary, path).toContain('origin')
  }
})

test('each value of a mount parameter is a site', async () => {
  const home = express.Router({ mergeParams: true }).get('/', (req, res) => res.send(page(`In ${req.params.language}`)))
  const { get, url } = await serveForTest(express().use('/:language', agentlane(), home))
  for (const language of ['en', 'de']) {
    expectMarkdown(await get(`/${language}/index.md`), `In ${language}`)
    expect((await get(`/${language}/llms.txt`)).text).toContain(`[In ${language}](${url}/${language}/index.md)`)
  }
})

test('without a server, as in a serverless function, the outermost app answers', async () => {
  const inner = express().use(agentlane(), (req, res) => res.send(page(`Marked ${req.marked}`)))
  const outer = express().use((req, _res, next) => {
    req.marked = true
    next()
  }, inner)
  const req = Object.assign(new IncomingMessage(new Socket()), { method: 'GET', url: '/a.md' })
  const res = new ServerResponse(req)
  const wire = new PassThrough()
  res.assignSocket(wire)
  outer(req, res)
  await vi.waitUntil(() => res.writableEnded, { timeout: 10_000 })
  expect(String(wire.read())).toContain('# Marked true')
})
