import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { withGeo } from '../../../src/adapters/next/config.ts'
import { addDiscoveryHeaders } from '../../../src/adapters/next/discovery-headers.ts'
import { listen, send } from '../../support/http.ts'

const rule = (source, headers, rest = {}) => ({
  source,
  headers: Object.entries(headers).map(([key, value]) => ({ key, value })),
  ...rest,
})
const OURS = rule('/:path*', { Vary: 'Accept' })
const HAS = { has: [{ type: 'cookie', key: 'a' }] }

test.each([
  [[], [OURS]],
  [[rule('/:path*', { a: '1' })], [rule('/:path*', { a: '1', Vary: 'Accept' })]],
  [[rule('/:path*', { vary: 'Accept-Language' })], [rule('/:path*', { vary: 'Accept-Language, Accept' })]],
  [[rule('/:path*', { Vary: 'accept' })], [rule('/:path*', { Vary: 'accept' })]],
  [[rule('/:path*', { a: '1' }, HAS)], [OURS, rule('/:path*', { a: '1' }, HAS)]],
  [
    [rule('/a', { Vary: 'Origin' }), rule('/:path*', { a: '1' })],
    [OURS, rule('/a', { Vary: 'Origin, Accept' }), rule('/:path*', { a: '1' })],
  ],
])('merges Vary: Accept into headers(), case %#', async (rules, merged) => {
  const before = structuredClone(rules)
  expect(await withGeo({ headers: async () => rules }).headers()).toEqual(merged)
  expect(rules).toEqual(before)
})

test('keeps the rest of the config, in each form that Next.js takes', async () => {
  const own = { basePath: '/docs', outputFileTracingIncludes: { '/api/geo': ['./a'], '/b': ['./b'] } }
  const fromPhase = withGeo((phase) => ({ ...own, distDir: phase }))
  for (const config of [withGeo(own), await withGeo(Promise.resolve(own)), await fromPhase('build')]) {
    expect(config).toMatchObject({ basePath: '/docs', outputFileTracingIncludes: { '/b': ['./b'] } })
    expect(config.outputFileTracingIncludes['/api/geo']).toEqual(expect.arrayContaining(['./a', './app/**/page.*']))
  }
  expect((await fromPhase('build')).distDir).toBe('build')
  expect(() => withGeo(null)).toThrow('withGeo: null is not a Next.js config')
})

describe("a Vary that is set over another's", () => {
  async function overwritingServer() {
    const { url, close } = await listen(({ headers }, response) => {
      response.setHeader('vary', headers.first).setHeader('Vary', ['rsc', 'next-url']).end()
    })
    onTestFinished(close)
    return { url, varyAfter: async (first) => (await send(url, '/', { first })).vary }
  }
  afterEach(() => vi.unstubAllEnvs())

  test("keeps Accept on the app's server, and on no other server of the process", async () => {
    const [app, other] = [await overwritingServer(), await overwritingServer()]
    vi.stubEnv('__NEXT_PRIVATE_ORIGIN', app.url)
    withGeo({})
    expect(await app.varyAfter('Origin, Accept')).toEqual(['rsc', 'next-url', 'origin', 'accept'])
    expect(await app.varyAfter('Accept-Language')).toEqual(['rsc', 'next-url'])
    expect(await other.varyAfter('Origin, Accept')).toEqual(['rsc', 'next-url'])
  })

  test('keeps Accept on a custom server at $PORT', async () => {
    const app = await overwritingServer()
    vi.stubEnv('PORT', new URL(app.url).port)
    withGeo({})
    expect(await app.varyAfter('Accept')).toEqual(['rsc', 'next-url', 'accept'])
  })
})

test("addDiscoveryHeaders keeps a route's own Link where the hook reaches the response", async () => {
  const own = '</font.woff2>; rel="preload"'
  const { url, close } = await listen((_, response) => {
    const headers = new Headers()
    addDiscoveryHeaders({ headers }, '/pricing')
    // As in Next.js, a header from middleware wins over the route's.
    response.setHeader('link', own)
    for (const [name, value] of headers) response.setHeader(name, value)
    response.end()
  })
  onTestFinished(close)
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('__NEXT_PRIVATE_ORIGIN', url)
  withGeo({})
  const { headers } = await send(url, '/pricing')
  expect(headers.link).toBe(`${own}, </pricing.md>; rel="alternate"; type="text/markdown"`)
  expect(Object.keys(headers).join()).not.toContain('agentlane')
})

test('a wrong serverHook is named', () => {
  expect(() => withGeo({}, { serverHook: 'no' })).toThrow(/^serverHook: "no"/)
})
