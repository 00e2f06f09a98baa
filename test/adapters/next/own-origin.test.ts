import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isSitePath } from '../../../src/adapters/next/geo-route.ts'
import { findOwnOrigin, withoutOwnOrigin } from '../../../src/adapters/next/own-origin.ts'

const LISTENING = { __NEXT_PRIVATE_ORIGIN: 'http://localhost:3000', PORT: '1' }
const PREVIEW = { VERCEL_URL: 'a1.vercel.app', VERCEL_PROJECT_PRODUCTION_URL: 'a.test', VERCEL_ENV: 'preview' }
const PRODUCTION = { ...PREVIEW, VERCEL_ENV: 'production' }

test.each([
  ['http://127.0.0.1:4000', LISTENING, 'a.test', { origin: 'http://127.0.0.1:4000', direct: true }],
  ['http://balancer', LISTENING, 'a.test', { origin: 'http://balancer', direct: false }],
  [undefined, LISTENING, 'other.test', { origin: 'http://localhost:3000', direct: true }],
  [undefined, PRODUCTION, 'www.a.test', { origin: 'https://www.a.test', direct: false }],
  [undefined, PRODUCTION, 'other.test', { origin: 'https://a.test', direct: false }],
  [undefined, PREVIEW, 'a.test', { origin: 'https://a1.vercel.app', direct: false }],
  [undefined, { PORT: '8080' }, 'other.test', { origin: 'http://localhost:8080', direct: true }],
  [undefined, {}, 'localhost:3000', undefined],
])('with the option %s, %j and Host %s', (option, env, host, own) => {
  expect(findOwnOrigin(option, host, env)).toEqual(own)
})

test.each([
  ['https://localhost:3000/a?b#c', '/a?b#c'],
  ['http://0.0.0.0:3000/a', '/a'],
  ['http://localhost:4000/a', 'http://localhost:4000/a'],
  ['http://localhost:3000//other.test', 'http://localhost:3000//other.test'],
  ['../a', '../a'],
])('the Location %s becomes %s', (location, passed) => {
  expect(withoutOwnOrigin(location, { origin: 'http://0.0.0.0:3000', direct: true })).toBe(passed)
})

test("a path that the handler accepts stays on the site's host and under its base path", () => {
  const pieces = fc.constantFrom('/', '/', '\\', '.', '..', '%2e', '%2E', 'a', '@', ':', '\t', ' ', '?', '#', '%2f')
  const property = fc.property(fc.array(pieces, { maxLength: 6 }), (parts) => {
    const path = `/${parts.join('')}`
    fc.pre(isSitePath(path))
    expect(new URL(path, 'https://a.test').host).toBe('a.test')
    expect(new URL(`https://a.test/docs${path}`).pathname).toMatch(/^\/docs\/(?!\/)/)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
})
