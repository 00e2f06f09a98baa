import { once } from 'node:events'
import { request } from 'node:http'
import { connect } from 'node:net'
import { pipeline, Readable } from 'node:stream'
import { createGzip, gzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { serveCli } from '../support/cli.ts'
import { BROWSER, freePort, listen, MARKDOWN, send } from '../support/http.ts'
import { HTML, page } from '../support/site.ts'

const PAGE = page('Whole', '<p>Text.</p>'.repeat(200))
const GZIP = { ...HTML, 'content-encoding': 'gzip' }
const raw = (length) => `HTTP/1.1 200 OK\r\ncontent-type: text/html\r\ncontent-length: ${length}\r\n\r\n${PAGE}`

function* forever() {
  for (;;) yield ' '.repeat(65_536)
}

const ROUTES = {
  '/whole': (res) => res.writeHead(200, HTML).end(PAGE),
  '/hangs': () => {},
  '/stalls': (res) => res.writeHead(200, HTML).write(PAGE),
  '/resets': (res) => res.writeHead(200, HTML).write(PAGE, () => res.socket.resetAndDestroy()),
  '/promises-more': (res) => res.socket.end(raw(PAGE.length + 100)),
  '/sends-more': (res) => res.socket.end(raw(PAGE.length - 100)),
  '/garbage': (res) => res.socket.end('not HTTP at all\r\n\r\n'),
  '/corrupt': (res) => res.writeHead(200, GZIP).end(gzipSync(PAGE).fill(7, 30, 60)),
  '/truncated': (res) => res.writeHead(200, GZIP).end(gzipSync(PAGE).subarray(0, -20)),
  '/expands': (res) => pipeline(Readable.from(forever()), createGzip(), res.writeHead(200, GZIP), () => {}),
  '/endless': (res) => pipeline(Readable.from(forever()), res.writeHead(200, HTML), () => {}),
}

let origin: Awaited<ReturnType<typeof listen>>
let proxy: Awaited<ReturnType<typeof serveCli>>
const open = new Set()

beforeAll(async () => {
  origin = await listen((req, res) => {
    open.add(res.on('close', () => open.delete(res)))
    ;(ROUTES[req.url] ?? (() => res.writeHead(404).end()))(res)
  })
  proxy = await serveCli(origin.url, ['--timeout', '2'])
})
afterEach(async () => {
  await expect.poll(() => open.size, { timeout: 20_000, message: "the origin's sockets are freed" }).toBe(0)
  expect((await send(proxy.url, '/whole.md')).status).toBe(200)
})
afterAll(async () => {
  expect((await proxy.close()).stderr).not.toMatch(/\n\s+at /)
  await origin.close()
})

describe('an origin that fails', () => {
  test('by hanging or stalling is a 504, or a broken connection once HTML is under way', async () => {
    const statuses = [
      ['/hangs', BROWSER],
      ['/hangs.md', {}],
      ['/stalls', MARKDOWN],
      ['/stalls.md', {}],
      ['/stalls', BROWSER],
    ].map(([path, headers]) =>
      send(proxy.url, path, headers).then(
        ({ status }) => status,
        ({ code }) => code,
      ),
    )
    expect(await Promise.all(statuses)).toEqual([504, 504, 504, 504, 'ECONNRESET'])
  })

  test.each(['/resets', '/promises-more', '/sends-more', '/garbage', '/corrupt', '/truncated'])(
    '%s is a 502 that no cache keeps',
    async (path) => {
      for (const response of [await send(proxy.url, path, MARKDOWN), await send(proxy.url, `${path}.md`)]) {
        expect([response.status, response.headers['cache-control']]).toEqual([502, 'no-store'])
        expect(response.text).toMatch(/^[^\n]+\n$/)
      }
    },
  )

  test.each(['/resets', '/promises-more', '/sends-more'])('%s never looks whole to a person', async (path) => {
    expect(
      await send(proxy.url, path, BROWSER).then(
        ({ status }) => status,
        ({ code }) => code,
      ),
    ).toBeOneOf([502, 'ECONNRESET'])
  })

  test.each(['/expands.md', '/endless.md'])('%s is a 406', async (path) => {
    expect((await send(proxy.url, path)).status).toBe(406)
  })

  test('by not being there is a 502, and the log names it', async () => {
    const port = await freePort()
    const alone = await serveCli(`http://127.0.0.1:${port}`)
    for (const path of ['/', '/a.md', '/llms.txt']) {
      expect(await send(alone.url, path)).toMatchObject({
        status: 502,
        text: 'The origin cannot be reached (ECONNREFUSED).\n',
      })
    }
    expect((await alone.close()).stderr).toContain(
      `agentlane: http://127.0.0.1:${port} cannot be reached (ECONNREFUSED)\n`,
    )
  })
})

describe('a client that', () => {
  test.each([
    ['/hangs', BROWSER],
    ['/hangs.md', {}],
    ['/stalls', MARKDOWN],
    ['/endless', BROWSER],
  ])("leaves %s frees the origin's socket without any timeout", async (path, headers) => {
    const patient = await serveCli(origin.url, ['--timeout', '600'])
    onTestFinished(patient.close)
    const asked = request(patient.url + path, { headers })
      .on('error', () => {})
      .on('response', () => {})
      .end()
    await expect.poll(() => open.size).toBe(1)
    asked.destroy()
  })

  test('stops reading is dropped', async () => {
    const ask = (headers) => once(request(`${proxy.url}/endless`, { headers }).end(), 'response')
    const responses = (await Promise.all([ask(BROWSER), ask(MARKDOWN)])).map(([response]) =>
      response.on('error', () => {}),
    )
    expect(responses.map(({ headers }) => headers['content-type'])).toEqual([
      HTML['content-type'],
      HTML['content-type'],
    ])
    await expect.poll(() => open.size, { timeout: 20_000 }).toBe(0)
    for (const response of responses) response.destroy()
  })

  test.each([
    ['GET /%zz\xff.md HTTP/1.1\r\nHost: a', /^HTTP\/1.1 40[04]/],
    ['GET /whole.md HTTP/1.1\r\nHost: a b/@other.example', /^HTTP\/1.1 200(?!.*other\.example)/s],
    ['GET /whole.md HTTP/1.1\r\nHost: 1.2.3.4.5:99999', /^HTTP\/1.1 200/],
    ['GET /whole?format=md HTTP/1.0', /^HTTP\/1.1 200/],
    ['GET /whole HTTP/1.1\r\nHost: a\r\nUser-Agent: \xff\xfeGPTBot\r\nAccept: ;;q=', /^HTTP\/1.1 200/],
    ['OPTIONS * HTTP/1.1\r\nHost: a', /^HTTP\/1.1 400/],
    ['\x16\x03\x01', /^HTTP\/1.1 400/],
  ])('sends %j is answered', async (head, answer) => {
    const socket = connect(Number(new URL(proxy.url).port), '127.0.0.1')
    socket.write(`${head}\r\nConnection: close\r\n\r\n`, 'latin1')
    expect(Buffer.concat(await socket.toArray()).toString()).toMatch(answer)
  })
})
