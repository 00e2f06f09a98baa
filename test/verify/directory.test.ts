import { gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createVerifier } from '../../src/verify/index.ts'
import { listen } from '../support/http.ts'
import { createKey, NOW, request, SIGNER, signedHeaders, WELL_KNOWN } from './signing.ts'

const [key, nextKey] = [createKey(), createKey()]
const HOUR = 3600
const DAY = 24 * HOUR

const httpDate = (seconds) => new Date(seconds * 1000).toUTCString()
const serving =
  (jwks, headers = {}) =>
  (_, res) =>
    res.writeHead(200, headers).end(JSON.stringify({ keys: jwks }))
const failing =
  (status, headers = {}) =>
  (_, res) =>
    res.writeHead(status, headers).end(JSON.stringify({ keys: [key.jwk] }))

/** A verifier with its own clock, all of whose fetches go to one directory server on loopback. */
async function setUp(answer, options = {}) {
  const site = { answer, fetched: [], received: [], elapsed: 0 }
  const { url, close } = await listen((req, res) => {
    site.received.push(req.headers)
    site.answer(req, res)
  })
  onTestFinished(close)
  const verify = createVerifier({
    signers: [SIGNER],
    now: () => (NOW + site.elapsed) * 1000,
    fetch: (address, init) => {
      site.fetched.push(address)
      return fetch(url + new URL(address).pathname, init)
    },
    ...options,
  })
  /** Sends a request `seconds` after the start, and gives the agent or the reason. */
  site.at = async (seconds, signingKey = key, more = {}) => {
    site.elapsed = seconds
    const headers = signedHeaders(signingKey, { created: NOW + seconds, expires: NOW + seconds + 60, ...more })
    site.result = await verify(request(headers))
    return site.result.agent ?? site.result.reason
  }
  return site
}

describe('whose directory is fetched', () => {
  test("a configured signer's, once for concurrent requests", async () => {
    const site = await setUp(serving([key.jwk]))
    expect(await Promise.all(Array.from({ length: 20 }, () => site.at(0)))).toEqual(Array(20).fill('signer.test'))
    expect(site.fetched).toEqual([SIGNER + WELL_KNOWN])
  })

  test("a catalogued signer's, unless the catalog is off", async () => {
    const signer = 'https://chatgpt.com'
    const [on, off] = [await setUp(serving([key.jwk])), await setUp(serving([key.jwk]), { catalog: false })]
    expect([await on.at(0, key, { signer }), await off.at(0, key, { signer })]).toEqual(['chatgpt', 'unknown-signer'])
    expect([on.fetched, off.fetched]).toEqual([[signer + WELL_KNOWN], []])
  })

  test.each([
    { signer: 'https://stranger.test' },
    { signer: 'https://sub.signer.test' },
    { signer: 'https://signer.test:8443' },
    { signer: 'https://signer.test@stranger.test' },
    { signer: `${SIGNER}/uploads/keys.json`, type: 'jwks_uri' },
  ])('never one that only the client names: %j', async (claim) => {
    const site = await setUp(serving([key.jwk]))
    expect([await site.at(0, key, claim), site.fetched]).toEqual(['unknown-signer', []])
  })

  test('none for a signature that has already failed', async () => {
    const site = await setUp(serving([key.jwk]))
    expect([await site.at(0, key, { created: NOW - 9, expires: NOW - 1 }), site.fetched]).toEqual(['expired', []])
  })

  test("a configured key set, without the client's query", async () => {
    const url = `${SIGNER}/jwks.json`
    const site = await setUp(serving([{ ...key.jwk, kid: 'one' }]), { signers: [url] })
    expect(await site.at(0, key, { signer: `${url}?x=1`, type: 'jwks_uri', keyid: 'one' })).toBe(url)
    expect(site.fetched).toEqual([url])
  })
})

describe('its keys', () => {
  test("go by thumbprint, and by label only in Google's directory", async () => {
    const site = await setUp(serving([{ ...key.jwk, kid: 'a1', alg: 'EdDSA', key_ops: ['verify'] }]))
    expect(await site.at(0)).toBe('signer.test')
    expect(await site.at(0, key, { keyid: 'a1' })).toBe('unknown-key')
    expect(await site.at(0, key, { keyid: 'a1', signer: 'https://agent.bot.goog' })).toBe('google-agent')
  })

  test('that are unusable do not spoil the rest', async () => {
    const site = await setUp(serving([null, 5, { kty: 'EC' }, { ...nextKey.jwk, use: 'enc' }, key.jwk]))
    expect([await site.at(0), await site.at(0, nextKey)]).toEqual(['signer.test', 'unknown-key'])
  })

  test('rotate, with one fetch a minute however many unknown keys come', async () => {
    const site = await setUp(serving([key.jwk], { 'cache-control': 'max-age=86400' }))
    await site.at(0)
    site.answer = serving([nextKey.jwk])
    for (let second = 1; second < 60; second++) expect(await site.at(second, nextKey)).toBe('unknown-key')
    expect([await site.at(60, nextKey), await site.at(61, key)]).toEqual(['signer.test', 'unknown-key'])
    expect(site.fetched).toHaveLength(2)
  })
})

describe('caching', () => {
  test.each([
    [{ 'cache-control': 'public, max-age=600' }, 600],
    [{ 'cache-control': 'max-age=600', age: '100' }, 500],
    [{ 'cache-control': 's-maxage=5, max-age=600', expires: httpDate(NOW) }, 600],
    [{ date: httpDate(NOW - DAY), expires: httpDate(NOW - DAY + 900) }, 900],
    [{ expires: 'never' }, 60],
    [{ 'cache-control': 'no-store' }, 60],
    [{ 'cache-control': 'max-age=31536000' }, DAY],
    [{}, HOUR],
  ])('%j holds for %d s', async (headers, seconds) => {
    const site = await setUp(serving([key.jwk], headers))
    await site.at(0)
    site.answer = serving([])
    expect([await site.at(seconds - 1), await site.at(seconds)]).toEqual(['signer.test', 'unknown-key'])
  })

  test('a 304 renews the copy', async () => {
    const modified = httpDate(NOW - DAY)
    const site = await setUp(
      serving([key.jwk], { etag: '"v1"', 'last-modified': modified, 'cache-control': 'max-age=100' }),
    )
    await site.at(0)
    site.answer = (_, res) => res.writeHead(304).end()
    expect([await site.at(100), await site.at(199), site.fetched.length]).toEqual(['signer.test', 'signer.test', 2])
    expect(site.received[1]).toMatchObject({ 'if-none-match': '"v1"', 'if-modified-since': modified })
  })
})

describe('an outage', () => {
  const huge = JSON.stringify({ keys: [key.jwk], padding: 'x'.repeat(70_000) })
  const redirecting = (req, res) =>
    (req.url === WELL_KNOWN ? failing(302, { location: '/moved' }) : serving([key.jwk]))(req, res)

  test.each([
    ['a 500', failing(500)],
    ['a 203', failing(203)],
    ['a 304 out of the blue', failing(304)],
    ['a redirect', redirecting],
    ['a reset', (req) => req.socket.destroy()],
    ['silence', () => {}],
    ['a body that never ends', (_, res) => res.write('{"keys":')],
    ['HTML', (_, res) => res.end('<!doctype html>')],
    ['null', (_, res) => res.end('null')],
    ['no key list', (_, res) => res.end('{"keys":{}}')],
    ['too many bytes', (_, res) => res.end(huge)],
    ['too many once inflated', (_, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(huge))],
  ])('%s gives unverified', async (_, answer) => {
    const site = await setUp(answer, { timeoutMs: 300 })
    await site.at(0)
    expect(site.result).toEqual({ status: 'unverified', reason: 'directory-unavailable' })
  })

  test.each([
    ['never settles', () => new Promise(() => {})],
    ['throws', () => JSON.parse('')],
  ])('a fetch that %s gives unverified', async (_, fetch) => {
    const site = await setUp(serving([key.jwk]), { fetch, timeoutMs: 20 })
    expect(await site.at(0)).toBe('directory-unavailable')
  })

  test('is retried at doubling intervals, and ends', async () => {
    const site = await setUp(failing(503))
    const counts = []
    for (const second of [0, 4, 5, 14, 15, 34]) counts.push(await site.at(second).then(() => site.fetched.length))
    expect(counts).toEqual([1, 1, 2, 2, 3, 3])
    site.answer = serving([key.jwk])
    expect(await site.at(35)).toBe('signer.test')
  })

  test.each([
    ['120', 120],
    [httpDate(NOW + 90), 90],
    ['86400', 300],
  ])('Retry-After: %s waits %d s', async (header, seconds) => {
    const site = await setUp(failing(429, { 'retry-after': header }))
    await site.at(0)
    site.answer = serving([key.jwk])
    expect([await site.at(seconds - 1), await site.at(seconds)]).toEqual(['directory-unavailable', 'signer.test'])
  })

  test.each([
    ['max-age=100', 100 + DAY],
    ['max-age=100, stale-if-error=50', 150],
    ['max-age=100, must-revalidate', 100],
  ])('keys cached with %s count until %d s', async (control, seconds) => {
    const site = await setUp(serving([key.jwk], { 'cache-control': control }))
    await site.at(0)
    site.answer = failing(500)
    expect([await site.at(seconds - 1), await site.at(seconds)]).toEqual(['signer.test', 'directory-unavailable'])
  })
})
