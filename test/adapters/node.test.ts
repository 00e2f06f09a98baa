import { once } from 'node:events'
import { get, IncomingMessage, ServerResponse } from 'node:http'
import { connect as connectHttp2, createServer as createHttp2Server } from 'node:http2'
import { createServer as createTlsServer, get as getOverTls } from 'node:https'
import { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { agentlane } from 'agentlane/node'
import connect from 'connect'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createMounts, strippedPrefix } from '../../src/adapters/mounts.ts'
import { anonymousPeer, peerOf } from '../../src/adapters/node/peer.ts'
import { expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, listen, MARKDOWN } from '../support/http.ts'
import { HTML, page } from '../support/site.ts'
import connectApp from './apps/connect.mjs'
import nodeServer from './apps/node.mjs'
import { serveForTest } from './apps/serve.ts'

conformance('node:http', { start: () => listen(nodeServer) })
conformance('Connect', { start: () => listen(connectApp) })

test('the docs show these apps', () => {
  expectSnippets('docs/frameworks.md', 'Express and Connect', 'test/adapters/apps/connect.mjs')
  expectSnippets('docs/frameworks.md', 'node:http', 'test/adapters/apps/node.mjs')
})

function behindLane(app, options = undefined) {
  const lane = agentlane(options)
  return (req, res) => lane(req, res, (error) => (error ? res.writeHead(500).end(error.message) : app(req, res)))
}
/** Leaves `.md` URLs to agentlane, so that `app` sees only the request that agentlane makes for their page. */
const withoutMdFiles = (app) => (req, res) => (req.url.endsWith('.md') ? res.writeHead(404).end() : app(req, res))
/** The visitor's own request, and one that agentlane makes. */
const BOTH_WAYS = ['/a', '/a.md']
const showing = (describe) => (req, res) => res.writeHead(200, HTML).end(page(describe(req)))

describe("a person's response", () => {
  const pairs = [
    ['Content-Type', 'text/html'],
    ['Vary', 'Cookie'],
    ['Set-Cookie', 'a=1'],
    ['Set-Cookie', 'b=2'],
  ]
  const record = Object.freeze({ 'Content-Type': 'text/html', VARY: 'Cookie', 'Set-Cookie': ['a=1', 'b=2'] })
  const setAll = (res) => {
    for (const [name, value] of Object.entries(record)) res.setHeader(name, value)
    return res
  }

  test.each([
    ['setHeader', (res) => setAll(res)],
    ['setHeader and flushHeaders', (res) => setAll(res).flushHeaders()],
    ['setHeader and a bare writeHead', (res) => setAll(res).writeHead(200, 'Fine')],
    ['a shared, frozen object', (res) => res.writeHead(200, record)],
    ['a reason and an object', (res) => res.writeHead(200, 'Fine', record)],
    ['no reason and an object', (res) => res.writeHead(200, undefined, record)],
    ['a flat list', (res) => res.writeHead(200, pairs.flat())],
    ['a list of pairs', (res) => res.writeHead(200, pairs)],
    ['an object over setHeader', (res) => res.setHeader('Vary', 'Origin').writeHead(200, record)],
  ])('keeps the headers that were written by %s', async (_, writeHead) => {
    const { get } = await serveForTest(
      behindLane((_req, res) => {
        writeHead(res)
        res.end('<h1>A</h1>')
      }),
    )
    const { headers, vary, text } = await get('/a', BROWSER)
    expect([vary, headers['set-cookie'], text]).toEqual([['cookie', 'accept'], ['a=1', 'b=2'], '<h1>A</h1>'])
    expect(headers.link).toContain('/a.md')
  })

  test('runs the app once, and is reported once, as is an agent', async () => {
    const app = vi.fn(showing(() => 'A'))
    const onVisit = vi.fn()
    const { get } = await serveForTest(behindLane(app, { onVisit }))
    await get('/a', BROWSER)
    await get('/a', MARKDOWN)
    expect(app).toHaveBeenCalledTimes(2)
    expect(onVisit.mock.calls.map(([visit]) => visit.format)).toEqual(['html', 'markdown'])
  })
})

describe('the page request', () => {
  test('opens no connection', async () => {
    const { get, server } = await serveForTest(behindLane(showing(() => 'A')))
    const connected = vi.fn()
    server.on('connection', connected)
    expectMarkdown(await get('/a.md'), 'A')
    expect(connected).toHaveBeenCalledTimes(1)
  })

  test("has the visitor's address and Host", async () => {
    const { get } = await serveForTest(behindLane(showing((req) => `${req.socket.remoteAddress} ${req.headers.host}`)))
    expectMarkdown(await get('/a.md', { host: 'site.example' }), '127.0.0.1 site.example')
  })

  test("for the site index has not the visitor's address, which may be what lets them in", async () => {
    const { get } = await serveForTest(
      behindLane((req, res) => {
        if (req.url === '/') res.writeHead(200, HTML).end(page('Home', '<a href="/intranet">More</a>'))
        else if (req.url !== '/intranet') res.writeHead(404).end()
        else if (req.socket.remoteAddress !== '127.0.0.1') res.writeHead(403).end()
        else res.writeHead(200, HTML).end(page('Salaries'))
      }),
    )
    expectMarkdown(await get('/intranet.md'), 'Salaries')
    const { text } = await get('/llms-full.txt')
    expect(text).toContain('# Home')
    expect(text).not.toContain('Salaries')
  })

  test("has the visitor's client certificate, and the site index has none", () => {
    const socket = { encrypted: true, authorized: true, getPeerCertificate: () => ({ raw: 1 }) }
    const visitor = peerOf(socket)
    const stranger = anonymousPeer(visitor)
    expect([visitor.authorized, visitor.getPeerCertificate()]).toEqual([true, { raw: 1 }])
    expect([stranger.encrypted, stranger.authorized, stranger.getPeerCertificate()]).toEqual([true, false, {}])
  })

  test('is encrypted when the visit is', async () => {
    const psk = Buffer.alloc(32, 1)
    const tls = { ciphers: 'PSK+HIGH', maxVersion: 'TLSv1.2' }
    const app = behindLane(showing((req) => `Encrypted ${req.socket.encrypted}`))
    const { url } = await serveForTest(createTlsServer({ ...tls, pskCallback: () => psk }, app))
    const secure = url.replace('http:', 'https:')
    const client = { ...tls, agent: false, pskCallback: () => ({ psk, identity: 'a' }), checkServerIdentity() {} }
    const [response] = await once(getOverTls(`${secure}/a.md`, client), 'response')
    expect(Buffer.concat(await response.toArray()).toString()).toContain('# Encrypted true')
    expect(response.headers.link).toContain(`<${secure}/a>`)
  })

  test('works under HTTP/2', async () => {
    const { url } = await serveForTest(createHttp2Server(behindLane(showing((req) => req.socket.remoteAddress))))
    const session = connectHttp2(url)
    onTestFinished(() => session.destroy())
    const ask = async (path) => {
      const stream = session.request({ ':path': path })
      const [headers] = await once(stream, 'response')
      return { headers, text: Buffer.concat(await stream.toArray()).toString() }
    }
    const [markdown, html] = [await ask('/a.md'), await ask('/a')]
    expect(markdown.text).toContain('# 127.0.0.1')
    expect(markdown.headers.link).toContain(`<${url}/a>`)
    expect([html.headers.vary, html.text]).toEqual(['Accept', page('127.0.0.1')])
  })

  test('carries headers as large as the server took, and a body of any chunks', async () => {
    let chunks = []
    const { get } = await serveForTest(
      behindLane(
        withoutMdFiles(async (req, res) => {
          req.setTimeout(1000)
          req.socket.setNoDelay(true).setKeepAlive(true)
          res.writeHead(200, { 'content-type': 'text/markdown' })
          for (const chunk of chunks) if (!res.write(chunk)) await once(res, 'drain')
          res.end()
        }),
      ),
    )
    const sizes = fc.array(fc.oneof(fc.nat(3), fc.nat(200_000)), { maxLength: 8 })
    const isIntact = async (lengths, path) => {
      chunks = lengths.map((length, index) => Buffer.alloc(length, index))
      const { raw } = await get(path, { ...MARKDOWN, 'x-padding': 'a'.repeat(16_247) })
      return raw.equals(Buffer.concat(chunks))
    }
    await fc.assert(fc.asyncProperty(sizes, fc.constantFrom(...BOTH_WAYS), isIntact), { seed: 7, numRuns: 25 })
  })

  const sizes = [0, 100, 20_000, 3_000_000].flatMap((size) => BOTH_WAYS.map((path) => [size, path]))
  test.each(sizes)('of %i bytes for %s finishes and closes, as a logger expects', async (size, path) => {
    const events = []
    const { get } = await serveForTest(
      behindLane(
        withoutMdFiles((_req, res) => {
          for (const event of ['finish', 'close']) res.on(event, () => events.push(`${event} ${res.writableFinished}`))
          res.writeHead(200, { ...HTML, 'content-length': size }).end(' '.repeat(size))
        }),
      ),
    )
    expect((await get(path, MARKDOWN)).status).toBe(200)
    await vi.waitFor(() => expect(events).toEqual(['finish true', 'close true']), { timeout: 10_000 })
  })

  test('stays open for an app that ends it some time after the last byte', async () => {
    let hasFinished: Promise<boolean> | undefined
    const late = (_req, res) => {
      hasFinished = once(res, 'close').then(() => res.writableFinished)
      res.writeHead(200, { ...HTML, 'content-length': page('A').length }).write(page('A'))
      setTimeout(() => res.destroyed || res.end(), 50)
    }
    expectMarkdown(await (await serveForTest(behindLane(withoutMdFiles(late)))).get('/a.md'), 'A')
    expect(await hasFinished).toBe(true)
  })

  test('for a GET with a body does not wait for that body', async () => {
    const { get } = await serveForTest(
      behindLane((req, res) => req.resume().on('end', () => res.writeHead(200, HTML).end(page('A')))),
    )
    expectMarkdown(await get('/a', { ...MARKDOWN, 'content-length': 2 }, { body: 'hi' }), 'A')
  })

  test('follows a Connect mount point', async () => {
    const app = connect()
      .use('/docs', agentlane())
      .use((req, res) => (req.url === '/docs' ? showing(() => 'Docs')(req, res) : res.writeHead(404).end()))
    const { get, url } = await serveForTest(app)
    expect((await get('/docs', BROWSER)).headers.link).toContain('/docs/index.md>')
    expectMarkdown(await get('/docs/index.md'), 'Docs')
    expect((await get('/docs/nothing.md')).text).toContain(`${url}/docs/llms.txt`)
  })

  test('cannot be made without a server, which the error says', async () => {
    const req = Object.assign(new IncomingMessage(new Socket()), { method: 'GET', url: '/a.md' })
    const error = await new Promise((resolve) => agentlane()(req, new ServerResponse(req), resolve))
    expect(error.message).toContain('no Node server accepted this request')
  })
})

describe('faults', () => {
  test.each([
    ['drops the connection mid-body', (res) => res.writeHead(200, HTML).write('<h1>Half', () => res.destroy())],
    ['sends less than it promised', (res) => res.writeHead(200, { ...HTML, 'content-length': 99 }).end('<h1>Half')],
    ['drops the connection at once', (res) => res.destroy()],
    ['sends a status that Fetch has not', (res) => res.writeHead(799, HTML).end('<h1>Half')],
  ])('an app that %s gives no page', async (_, fail) => {
    const { get } = await serveForTest(behindLane(withoutMdFiles((_req, res) => fail(res))))
    const { status, text } = await get('/a.md')
    expect(status).toBeGreaterThanOrEqual(500)
    expect(text).not.toContain('Half')
  })

  test('a page that is shorter than it promised is a 502 at its own URL too', async () => {
    const short = (_req, res) => res.writeHead(200, { ...HTML, 'content-length': 99 }).end('<h1>Half')
    expect((await (await serveForTest(behindLane(short))).get('/a', MARKDOWN)).status).toBe(502)
  })

  test.each(
    [
      ['before the head', () => {}],
      ['while the page is read', (res) => res.writeHead(200, HTML).write('<h1>')],
      ['while a file is passed on', (res) => res.writeHead(200, { 'content-type': 'text/event-stream' }).write('a')],
    ].flatMap((row) => BOTH_WAYS.map((path) => [path, ...row])),
  )('a client that leaves %s %s closes the page request, and is no error', async (path, _, begin) => {
    const failed = vi.fn()
    const lane = agentlane()
    const pages = []
    const { url } = await serveForTest((req, res) =>
      lane(req, res, (error) => {
        if (error) return failed(error)
        if (req.url.endsWith('.md')) return res.writeHead(404).end()
        begin(res)
        pages.push(once(res, 'close'))
      }),
    )
    const request = get(url + path, { headers: MARKDOWN, agent: false }).on('error', () => {})
    await vi.waitUntil(() => pages.length > 0, { timeout: 10_000 })
    request.destroy()
    await pages[0]
    await new Promise(setImmediate)
    expect(failed).not.toHaveBeenCalled()
  })

  test('a client that leaves aborts the Request that the `markdown` option has', async () => {
    const signals = []
    const markdown = (_path, { signal }) => {
      signals.push(signal)
      return once(signal, 'abort').then(() => undefined)
    }
    const { url } = await serveForTest(
      behindLane(
        showing(() => 'A'),
        { markdown },
      ),
    )
    const request = get(`${url}/a`, { headers: MARKDOWN, agent: false }).on('error', () => {})
    await vi.waitUntil(() => signals.length > 0, { timeout: 10_000 })
    expect(signals[0].aborted).toBe(false)
    request.destroy()
    await once(signals[0], 'abort')
  })

  test.each(BOTH_WAYS)('a client that does not read %s holds the app back', async (path) => {
    const MIB = Buffer.alloc(2 ** 20)
    let written = 0
    const { url } = await serveForTest(
      behindLane(
        withoutMdFiles(async (_req, res) => {
          res.writeHead(200, { 'content-type': 'text/markdown' })
          for (; written < 200; written++)
            if (!res.write(MIB)) await new Promise((resolve) => res.once('drain', resolve))
          res.end()
        }),
      ),
    )
    await once(get(url + path, { headers: MARKDOWN, agent: false }), 'response')
    for (let before = -1; before !== written; await sleep(150)) before = written
    expect(written).toBeLessThan(100)
  })
})

describe('mounts', () => {
  test.each([
    ['/a?b', '/a?b', ''],
    ['/docs/a?q=/a', '/a?q=/a', '/docs'],
    ['/docs/', '/', '/docs'],
    ['/docs?q', '/?q', '/docs'],
    ['/old', '/index.html', ''],
  ])('%s routed as %s is under "%s"', (target, rest, prefix) => expect(strippedPrefix(target, rest)).toBe(prefix))

  test('a prefix that would read as a host is none', () => {
    const laneAt = createMounts()
    expect(laneAt('//other.example')).toBe(laneAt(''))
  })

  test('made-up prefixes are forgotten, and the one in use is kept', () => {
    const laneAt = createMounts()
    const [used, madeUp] = [laneAt('/en'), laneAt('/0')]
    for (let index = 1; index < 100; index++) [`/${index}`, '/en'].forEach(laneAt)
    expect(laneAt('/en')).toBe(used)
    expect(laneAt('/0')).not.toBe(madeUp)
  })
})

test('a wrong option throws at start-up', () => expect(() => agentlane({ exclude: [] })).toThrow(/^exclude: /))
