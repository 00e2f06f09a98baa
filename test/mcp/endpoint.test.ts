// The HTTP endpoint beside a site: visits, logins, and messages that no official client sends.
import { agentlane } from 'agentlane'
import { createMcp } from 'agentlane/mcp'
import { build } from 'esbuild'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { startFetchServer } from '../support/fetch-server.ts'
import { makeFolder } from '../support/folder.ts'
import { listen, send } from '../support/http.ts'
import { connect, MCP_HEADERS, REVISIONS, toolCall } from '../support/mcp.ts'
import { HTML, page } from '../support/site.ts'

const HOME = page('Kiln', '<h2>Bisque</h2><p>Hold at 950 degrees.</p><h2>Cooling</h2><p>Open the lid late.</p>')
const SEARCH = toolCall('search', { query: 'lid' })
const META_2026 = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
}
const headersOf2026 = (method) => ({ 'mcp-protocol-version': '2026-07-28', 'mcp-method': method })
const status = (code, headers = {}) => new Response(null, { status: code, headers })
const isHome = ({ url }) => new URL(url).pathname === '/'
const site = (request) => (isHome(request) ? new Response(HOME, { headers: HTML }) : status(404))

function poster(options = {}, app = site) {
  const lane = agentlane({ mcp: createMcp(), onError() {}, ...options })
  return async (body = SEARCH, headers = {}, url = 'http://localhost/mcp') => {
    const response = await lane(
      new Request(url, { method: 'POST', headers: { ...MCP_HEADERS, ...headers }, body }),
      app,
    )
    return { status: response.status, headers: response.headers, text: await response.text() }
  }
}

async function serveWith(options) {
  const lane = agentlane({ mcp: createMcp(), ...options })
  const server = await startFetchServer((request) => lane(request, site))
  onTestFinished(server.close)
  return `${server.url}/mcp`
}

describe.each(REVISIONS)('a client of %s', (revision) => {
  test('makes a visit with each call, under its name', async () => {
    const visits = []
    const { call } = await connect(revision, await serveWith({ onVisit: (visit) => visits.push(visit) }), {
      name: 'claude-code',
    })
    await call('search', { query: 'lid' })
    await call('fetch', { id: '/#cooling' })
    await call('fetch', { id: '/glaze?token=1' })
    const agent = { name: 'claude', operator: 'Anthropic', purpose: 'coding', method: 'mcp-client' }
    const common = { httpMethod: 'POST', client: 'agent', agent, method: 'mcp-client' }
    expect(visits).toMatchObject([
      { ...common, path: '/mcp', status: 200, query: 'lid', results: 1 },
      { ...common, path: '/', status: 200, section: 'cooling', format: 'markdown' },
      { ...common, path: '/glaze', status: 404 },
    ])
    const input = visits.map((visit) => `${JSON.stringify(visit)}\n`).join('')
    expect(JSON.parse((await runCli(['report', '-', '--json'], { input })).stdout)).toMatchObject({
      agents: [{ name: 'claude', requests: 3 }],
      searches: [{ query: 'lid', requests: 1 }],
      pages: [{ path: '/', requests: 1 }],
      missing: [{ path: '/glaze', requests: 1 }],
    })
  })

  test('with an unknown name is an agent without one, and gets no session', async () => {
    const visits = []
    const { call, transport } = await connect(revision, await serveWith({ onVisit: (visit) => visits.push(visit) }))
    await call('search', { query: 'raku' })
    expect(visits).toMatchObject([{ client: 'agent', method: null, query: 'raku', results: 0 }])
    expect(transport.sessionId).toBeUndefined()
  })

  test('is refused when the policy blocks its name', async () => {
    const url = await serveWith({ policy: { cursor: 'block' } })
    await expect(connect(revision, url, { name: 'cursor-vscode' })).rejects.toThrow()
    expect((await connect(revision, url, { name: 'claude-code' })).tools).toHaveLength(2)
  })
})

test('a session of 2025 can be ended', async () => {
  const { transport } = await connect('2025', await serveWith(), { name: 'codex-mcp-client' })
  expect(transport.sessionId).toMatch(/\.codex-mcp-client$/)
  await transport.terminateSession()
  expect(transport.sessionId).toBeUndefined()
})

test('a client of 2026 that listens for changes is not kept waiting', async () => {
  const params = { _meta: META_2026, notifications: { toolsListChanged: true } }
  const message = { jsonrpc: '2.0', id: 7, method: 'subscriptions/listen', params }
  const headers = headersOf2026(message.method)
  expect((await poster()(JSON.stringify(message), headers)).text).toMatch(
    /subscriptions\/acknowledged.*"id":7,"result"/s,
  )
})

test.each([
  ['{"jsonrpc":', 400, -32700],
  ['', 400, -32700],
  ['null', 400, -32600],
  [`[${SEARCH}]`, 400, -32600],
  ['{"jsonrpc":"2.0","id":1,"method":"resources/list"}', 200, -32601],
  ['{"jsonrpc":"2.0","id":1,"method":"tools/list","params":7}', 400, -32600],
])('the message %s gets %i and the code %i', async (body, code, rpcCode) => {
  const { status, text } = await poster()(body)
  expect([status, JSON.parse(text).error.code]).toEqual([code, rpcCode])
})

test.each([
  ['completion/complete', {}, false, 200, -32601],
  ['completion/complete', { _meta: META_2026 }, true, 404, -32601],
  ['initialize', { protocolVersion: 'latest' }, false, 200, -32602],
  ['initialize', { _meta: META_2026 }, true, 404, -32601],
  ['tools/call', undefined, false, 200, -32602],
  ['tools/call', { name: 'delete' }, false, 200, -32602],
  ['tools/call', { name: 'delete', _meta: META_2026 }, true, 400, -32602],
  ['tools/list', {}, true, 400, -32602],
])('%s with %j (2026: %s) gets %i and the code %i, under its own id', async (method, params, is2026, code, rpcCode) => {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 'a', method, params })
  const { status, text } = await poster()(body, is2026 ? headersOf2026(method) : {})
  expect([status, JSON.parse(text)]).toMatchObject([code, { id: 'a', error: { code: rpcCode } }])
})

test('no message fails the request, or writes to the console', async () => {
  const warn = vi.spyOn(console, 'warn')
  onTestFinished(() => warn.mockRestore())
  const post = poster()
  const methods = `initialize ping tools/list tools/call completion/complete subscriptions/listen server/discover
    notifications/cancelled notifications/initialized notifications/roots/list_changed logging/setLevel`.split(/\s+/)
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('2025-06-18', '2025-99-99', 'search', 'fetch'))
  const names = ['protocolVersion', 'capabilities', 'clientInfo', 'name', 'arguments', 'notifications', 'cursor']
  const fields = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] })
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...methods),
      fc.option(fields, { nil: undefined }),
      fc.boolean(),
      async (method, given, is2026) => {
        const params = is2026 ? { ...given, _meta: META_2026 } : given
        const headers = is2026 ? headersOf2026(method) : {}
        const { status } = await post(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }), headers)
        expect([status < 500, warn.mock.calls]).toEqual([true, []])
      },
    ),
    { seed: 1, numRuns: 400 },
  )
})

test.each([
  ['http://localhost:3000', 'http://localhost:3000', 200],
  ['http://192.168.1.5', 'http://192.168.1.5', 200],
  ['http://docs.example', 'https://docs.example', 200],
  ['http://internal:3000', 'http://public.example', 200],
  ['http://localhost:3000', 'http://localhost:4000', 403],
  ['http://rebound.example:3000', 'http://rebound.example:3000', 403],
  ['http://docs.example', 'https://docs.example.elsewhere.example', 403],
])('at %s, the Origin %s gets %i', async (host, origin, code) => {
  const post = poster({ site: { baseUrl: 'http://public.example' } })
  expect((await post(SEARCH, { origin }, `${host}/mcp`)).status).toBe(code)
})

test.each([
  ['its HTML shell', () => new Response(HOME, { headers: HTML })],
  ['a file host’s 403', () => status(403)],
  ['501', () => status(501)],
  ['a redirect to its locale', ({ url }) => status(307, { location: `/en${new URL(url).pathname}` })],
  [
    'a redirect to its page /mcp/',
    ({ url }) => (url.endsWith('/mcp') ? status(301, { location: '/mcp/' }) : status(405)),
  ],
])('a site that answers a POST with %s has no route of its own', async (_, answer) => {
  const post = poster({}, (request) => (request.method === 'POST' ? answer(request) : site(request)))
  expect((await post()).text).toContain('Open the lid')
})

test.each([400, 429, 500])("the status %i of the site's own route stands", async (code) => {
  const post = poster({}, (request) => (request.url.endsWith('/mcp') ? status(code) : site(request)))
  expect((await post()).status).toBe(code)
})

describe('a site that is closed to strangers', () => {
  const MEMBER = { cookie: 'user=1' }
  const LOGINS = [
    ['401 for everything', () => status(401), 401],
    ['a redirect for everything', () => status(302, { location: 'https://login.example/' }), 302],
    ['401 for its pages alone', (request) => status(isHome(request) ? 401 : 404), 200],
    ['a login that is down', () => status(500), 200],
  ]
  const behind = (login) => (request) => (request.headers.has('cookie') ? site(request) : login(request))

  test.each(LOGINS)('by %s gives its stored index only to a member', async (_, login, code) => {
    const { path, remove } = makeFolder({ 'site/index.html': HOME })
    onTestFinished(remove)
    await runCli(['index', 'site', '--out', 'index'], { cwd: path })
    const post = poster({ site: { index: `${path}/index` } }, behind(login))
    expect((await post(SEARCH, MEMBER)).text).toContain('Open the lid')
    expect(await post()).toMatchObject({ status: code, text: expect.not.stringContaining('Open the') })
  })

  test('has an empty index in memory, which says so', async () => {
    const post = poster(
      {},
      behind(() => status(401)),
    )
    expect((await post(SEARCH, MEMBER)).text).toContain('wants a login')
    expect((await post()).status).toBe(401)
  })
})

test('an index that lacks pages says so', async () => {
  const post = poster({ site: { pages: ['/', '/down'] } }, (request) =>
    request.url.endsWith('/down') ? status(500) : site(request),
  )
  expect(JSON.parse((await post()).text).result.structuredContent.note).toMatch(/^The index lacks pages/)
  expect((await post(toolCall('fetch', { id: '/down' }))).text).toContain('It lacks pages')
})

test('path moves the endpoint, also to an excluded path', async () => {
  const post = poster({ mcp: createMcp({ path: '/api/mcp/' }) })
  for (const path of ['/api/mcp', '/api/mcp/'])
    expect((await post(SEARCH, {}, `http://localhost${path}`)).text).toContain('Open the lid')
  expect((await post()).status).toBe(404)
})

test.each([
  [() => createMcp({ path: 'mcp' }), 'createMcp: path: "mcp" is not a path without a query, such as /mcp'],
  [() => createMcp({ path: '/mcp?a' }), 'is not a path without a query'],
  [() => createMcp({ route: '/mcp' }), 'createMcp: route: no such option; the options are path'],
  [() => createMcp('/mcp'), 'the options are an object'],
  [() => agentlane({ mcp: true }), 'mcp: true is not what createMcp() of agentlane/mcp gives'],
  [() => agentlane({ mcp: createMcp }), 'mcp: a function is not what createMcp()'],
])('wrong option %# throws at start-up', (start, message) => {
  expect(start).toThrow(message)
})

test('serve has it off with --no-mcp, and for a URL without --mcp', async () => {
  const origin = await listen((_, res) => res.writeHead(404).end())
  onTestFinished(origin.close)
  for (const [target, flags, code] of [
    [`${ROOT}examples/site`, ['--no-mcp'], 405],
    [origin.url, [], 404],
  ]) {
    const server = await serveCli(target, flags)
    onTestFinished(server.close)
    expect((await send(server.url, '/mcp', MCP_HEADERS, { method: 'POST', body: SEARCH })).status).toBe(code)
    expect(server.lines.join('\n')).not.toContain('mcp add')
  }
})

test('tmcp is not bundled without agentlane/mcp, and with it is loaded on demand', async () => {
  const bundle = async (name) => {
    const stdin = { contents: `export * from '${name}'`, resolveDir: ROOT }
    const options = { bundle: true, format: 'esm', splitting: true, outdir: 'out', external: ['node:async_hooks'] }
    const { outputs } = (await build({ stdin, ...options, metafile: true, write: false })).metafile
    const holdsTmcp = ({ inputs }) => Object.keys(inputs).some((file) => file.includes('node_modules/tmcp/'))
    return Object.values(outputs)
      .filter(holdsTmcp)
      .map(({ entryPoint }) => entryPoint)
  }
  expect(await bundle('agentlane')).toEqual([])
  expect(await bundle('agentlane/mcp')).toEqual(['dist/mcp/http/transport.js'])
})
