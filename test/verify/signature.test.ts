import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createVerifier } from '../../src/verify/index.ts'
import { listen, send } from '../support/http.ts'
import { createKey, NOW, noFetch, request, SIGNER, signatureHeaders, signedHeaders } from './signing.ts'

const [key, otherKey, ownKey] = [createKey(), createKey(), createKey()]
const rsaKey = createKey('rsa')
const OTHER = 'https://other.test'
const HOST = { '"@authority"': 'site.test' }

const verifier = (options = {}) =>
  createVerifier({
    signers: [
      { url: SIGNER, keys: [key.jwk, rsaKey.jwk] },
      { url: OTHER, name: 'other-agent', keys: [otherKey.jwk] },
    ],
    keys: [ownKey.jwk],
    fetch: noFetch,
    now: () => NOW * 1000,
    ...options,
  })
const verify = verifier()
const verified = (agent) => ({ status: 'verified', agent })
const merged = (...sets) => new Headers(sets.flatMap((headers) => Object.entries(headers)))
const naming = (field, covered) => ({ 'signature-agent': field, ...signatureHeaders(key, { ...HOST, ...covered }) })

describe('verified', () => {
  test.each([
    ['Ed25519', signedHeaders(key, { alg: 'ed25519', nonce: 'abc' })],
    ['RSA-PSS', signedHeaders(rsaKey, { alg: 'rsa-pss-sha512' })],
    ['no alg', signedHeaders(rsaKey)],
    ['the string form', naming(`"${SIGNER}"`, { '"signature-agent"': `"${SIGNER}"` })],
    ['a dictionary covered whole', naming(`a="${SIGNER}"`, { '"signature-agent"': `a="${SIGNER}"` })],
    ['a member under another label', naming(`a="${SIGNER}"`, { '"signature-agent";key="a"': `"${SIGNER}"` })],
    ['another spelling of the origin', signedHeaders(key, { signer: 'https://SIGNER.test:443/', type: 'directory' })],
    ["a signer's clock that is a little ahead", signedHeaders(key, { created: NOW + 30 })],
  ])('%s', async (_, headers) => {
    expect(await verify(request(headers))).toEqual(verified('signer.test'))
  })

  test('under the configured name', async () => {
    expect(await verify(request(signedHeaders(otherKey, { signer: OTHER })))).toEqual(verified('other-agent'))
  })

  test('a key without a signer is known by its thumbprint, whatever the request claims', async () => {
    expect(await verify(request(signatureHeaders(ownKey, HOST)))).toEqual(verified(ownKey.id))
    expect(await verify(request(signedHeaders(ownKey, { signer: 'https://a.test' })))).toEqual(verified(ownKey.id))
  })

  test('an uncovered member gets no credit', async () => {
    const headers = naming(`sig1="${OTHER}", a="${SIGNER}"`, { '"signature-agent";key="a"': `"${SIGNER}"` })
    expect(await verify(request(headers))).toEqual(verified('signer.test'))
  })

  test('every kind of component, each of which then binds the request', async () => {
    const url = 'https://site.test:8443/a%20b?q=two+words&fa%C3%A7ade=(1)'
    const covered = {
      '"@method"': 'POST',
      '"@target-uri"': url,
      '"@authority"': 'site.test:8443',
      '"@scheme"': 'https',
      '"@request-target"': '/a%20b?q=two+words&fa%C3%A7ade=(1)',
      '"@path"': '/a%20b',
      '"@query"': '?q=two+words&fa%C3%A7ade=(1)',
      '"@query-param";name="q"': 'two%20words',
      '"@query-param";name="fa%C3%A7ade"': '%281%29',
      '"x-list"': 'a,   b=(1   2)',
      '"x-list";key="a"': '?1',
      '"x-list";key="b"': '(1 2)',
      '"x-empty"': '',
    }
    const headers = { 'x-list': 'a,   b=(1   2)', 'x-empty': '', ...signatureHeaders(ownKey, covered) }
    expect(await verify(request(headers, `${url}#part`, 'POST'))).toEqual(verified(ownKey.id))
    for (const changed of [
      request(headers, url, 'PUT'),
      request(headers, url.replace('/a', '/b'), 'POST'),
      request({ ...headers, 'x-empty': 'x' }, url, 'POST'),
    ]) {
      expect((await verify(changed)).reason).toBe('bad-signature')
    }
  })

  test('an empty query', async () => {
    const headers = signatureHeaders(ownKey, { '"@target-uri"': 'https://site.test/?', '"@query"': '?' })
    expect((await verify(request(headers, 'https://site.test/?'))).status).toBe('verified')
  })
})

describe('invalid', () => {
  const good = signedHeaders(key)

  test('a changed host', async () => {
    expect(await verify(request(good, 'https://elsewhere.test/'))).toEqual({
      status: 'invalid',
      reason: 'bad-signature',
    })
  })

  test.each([
    ['expired', signedHeaders(key, { created: NOW - 300, expires: NOW - 1 })],
    ['not-yet-valid', signedHeaders(key, { created: NOW + 31 })],
    ['wrong-tag', signedHeaders(key, { tag: 'payment' })],
    ['wrong-tag', signedHeaders(key, { tag: undefined })],
    ['missing-parameter', signedHeaders(key, { created: undefined })],
    ['missing-parameter', signedHeaders(key, { expires: undefined })],
    ['missing-parameter', signedHeaders(key, { keyid: undefined })],
    ['authority-not-covered', signatureHeaders(ownKey, { '"@path"': '/page' })],
    ['authority-not-covered', signatureHeaders(ownKey, {})],
    ['signature-agent-not-covered', naming(`"${SIGNER}"`, {})],
    ['signature-agent-not-covered', { ...signatureHeaders(ownKey, HOST), 'signature-agent': `"${OTHER}"` }],
    ['missing-component', signatureHeaders(ownKey, { ...HOST, '"x-absent"': '' })],
    ['missing-component', signatureHeaders(ownKey, { ...HOST, '"@query-param";name="q"': '' })],
    ['missing-component', { ...good, 'signature-agent': `a="${SIGNER}"` }],
    ['wrong-algorithm', signedHeaders(key, { alg: 'rsa-pss-sha512' })],
    ['bad-signature', signedHeaders(otherKey, { keyid: key.id })],
    ['bad-signature', { ...good, signature: 'sig1=:AAAA:' }],
    ['bad-signature', { ...good, 'signature-input': good['signature-input'].replace(NOW + 300, NOW + 900) }],
    ['malformed', { ...good, signature: '' }],
    ['malformed', { ...good, signature: 'sig1="text"' }],
    ['malformed', { ...good, 'signature-input': 'sig1=(' }],
    ['malformed', { ...good, 'signature-input': good['signature-input'].replace('(', '("@authority" ') }],
    ['malformed', signedHeaders(key, { nonce: 'x'.repeat(9000) })],
    ['malformed', signedHeaders(key, { created: 'today' })],
    ['malformed', signedHeaders(key, { created: NOW + 10, expires: NOW + 5 })],
    ['malformed', signatureHeaders(ownKey, { ...HOST, '"Bad Name"': '' })],
    ['malformed', naming('sig1=5', { '"signature-agent";key="sig1"': '5' })],
  ])('%s (%#)', async (reason, headers) => {
    expect(await verify(request(headers))).toEqual({ status: 'invalid', reason })
  })

  test('a lifetime over the limit', async () => {
    expect((await verifier({ maxLifetimeSeconds: 299 })(request(good))).reason).toBe('lifetime-too-long')
    expect((await verifier({ maxLifetimeSeconds: 300 })(request(good))).status).toBe('verified')
  })

  test.each([
    [{ exp: NOW - 1 }, 'key-out-of-date'],
    [{ nbf: NOW + 60 }, 'key-out-of-date'],
    [{ nbf: (NOW - 60) * 1000, exp: NOW + 60 }, undefined],
  ])('a key with %j', async (dates, reason) => {
    const signers = [{ url: SIGNER, keys: [{ ...key.jwk, ...dates }] }]
    expect((await verifier({ signers })(request(good))).reason).toBe(reason)
  })
})

describe('unverified', () => {
  test.each([
    ['no signature', 'unsigned', {}],
    ['only a claim', 'unsigned', { 'signature-agent': `"${SIGNER}"` }],
    ["ActivityPub's signature", 'unsigned', { signature: 'keyId="a",signature="b"' }],
    ["another signer's key", 'unknown-key', signedHeaders(otherKey)],
    ["a key of our own under a signer's name", 'unknown-key', signedHeaders(ownKey)],
    ["a signer's key without its name", 'unknown-key', signatureHeaders(key, HOST)],
    ['a stranger', 'unknown-signer', signedHeaders(key, { signer: 'https://stranger.test' })],
    ['plain HTTP', 'unknown-signer', signedHeaders(key, { signer: 'http://signer.test' })],
    ['a path', 'unknown-signer', signedHeaders(key, { signer: `${SIGNER}/keys` })],
    ['an unknown type of discovery', 'unknown-signer', signedHeaders(key, { type: 'cimd' })],
    ['HMAC', 'unsupported', signedHeaders(key, { alg: 'hmac-sha256' })],
    ['a trailer', 'unsupported', signatureHeaders(ownKey, { ...HOST, '"expires";tr': '' })],
  ])('%s: %s', async (_, reason, headers) => {
    expect(await verify(request(headers))).toEqual({ status: 'unverified', reason })
  })
})

describe('several signatures', () => {
  const stranger = signedHeaders(createKey(), { signer: 'https://stranger.test', label: 'a' })
  const expired = signedHeaders(key, { created: NOW - 9, expires: NOW - 1, label: 'b' })

  test('one that verifies is enough', async () => {
    expect(await verify(request(merged(stranger, expired, signedHeaders(key))))).toEqual(verified('signer.test'))
  })

  test('otherwise an invalid one is reported', async () => {
    expect((await verify(request(merged(stranger, expired)))).reason).toBe('expired')
  })

  test('only four are tried', async () => {
    const wrong = ['a', 'b', 'c', 'd'].map((label) => signedHeaders(otherKey, { keyid: key.id, label }))
    expect((await verify(request(merged(...wrong, signedHeaders(key))))).reason).toBe('bad-signature')
  })
})

describe("the site's address", () => {
  const headers = signatureHeaders(ownKey, { '"@target-uri"': 'https://site.test//a/b?c' })

  test('baseUrl stands in for an address behind a proxy', async () => {
    const inner = request(headers, 'http://localhost:3000//a/b?c')
    expect((await verify(inner)).reason).toBe('bad-signature')
    expect((await verifier({ baseUrl: 'https://site.test/docs/' })(inner)).status).toBe('verified')
  })

  test('baseUrl refuses a signature made for another site', async () => {
    const replayed = request(signedHeaders(key))
    expect((await verifier({ baseUrl: 'https://ours.test' })(replayed)).reason).toBe('bad-signature')
  })

  test("Node's request is read by its Host", async () => {
    const { url, close } = await listen(async (req, res) => res.end(JSON.stringify(await verify(req))))
    const ask = async (host) => JSON.parse((await send(url, '//a/b?c', { ...headers, host })).text)
    const results = [await ask('site.test'), await ask('evil.test@site.test')]
    await close()
    expect(results).toEqual([verified(ownKey.id), { status: 'invalid', reason: 'malformed' }])
  })
})

test('no damage to the headers makes it reject, or verify another input', async () => {
  const good = signedHeaders(key)
  const piece = fc.constantFrom(
    ...'";=(),:@%?*\\ a1.é',
    ';x=@999999999999999',
    ';y=1.0',
    ';z=%"%c3%a9"',
    ';key=1',
    ';sf',
  )
  const damage = fc.tuple(fc.constantFrom(...Object.keys(good)), fc.nat(170), fc.nat(3), piece)
  const holds = async ([name, at, length, text]) => {
    const value = good[name].slice(0, at) + text + good[name].slice(at + length)
    const { status } = await verify(request({ ...good, [name]: value }))
    if (status === 'verified' && name === 'signature-input') {
      expect(value.replaceAll(' ', '')).toBe(good[name].replaceAll(' ', ''))
    }
  }
  await fc.assert(fc.asyncProperty(damage, holds), { seed: 5, numRuns: 1500 })
})

test.each([
  [null, 'options must be an object'],
  [{ signer: [] }, 'options.signer is unknown; use signers, '],
  [{ signers: SIGNER }, 'options.signers must be an array'],
  [{ signers: ['http://signer.test'] }, 'options.signers[0].url must be an https URL'],
  [{ signers: [SIGNER, {}] }, 'options.signers[1].url is missing'],
  [{ signers: [{ url: SIGNER, keys: [{ kty: 'oct', k: 'c2VjcmV0' }] }] }, 'options.signers[0].keys must be'],
  [{ keys: [createKey('rsa', 1024).jwk] }, 'options.keys must be'],
  [{ baseUrl: 'site.test' }, 'options.baseUrl must be'],
  [{ timeoutMs: 0 }, 'options.timeoutMs must be'],
  [{ clockSkewSeconds: Number.NaN }, 'options.clockSkewSeconds must be'],
  [{ now: 5 }, 'options.now must be a function'],
])('a wrong option is named (%#)', (options, message) => {
  expect(() => createVerifier(options)).toThrow(`createVerifier: ${message}`)
})
