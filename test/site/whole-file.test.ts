// On workerd, the files of a stored index are read whole and not as streams.
import { gzipSync } from 'node:zlib'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { decompressAsStated } from '../../src/http/codings.ts'
import { WebSource } from '../../src/site/sources/web-source.ts'

const BYTES = Uint8Array.from({ length: 20_000 }, (_, at) => at)
const read = (response, access = {}) =>
  new WebSource(() => response, 'https://site.test', { limits: { maxBytes: 100, timeout: 50 }, ...access }).bytes('/a')

beforeEach(() => void vi.stubGlobal('navigator', { userAgent: 'Cloudflare-Workers' }))
afterEach(() => void vi.unstubAllGlobals())

test.each([
  ['a stream', () => new Response(BYTES)],
  ['bytes', () => ({ status: 200, headers: new Headers(), body: BYTES })],
])('a file that comes as %s is read exactly', async (_, response) => {
  expect(await read(response())).toEqual(BYTES)
})

test("a Node framework's compressed response is still decoded", async () => {
  const response = new Response(gzipSync(BYTES), { headers: { 'content-encoding': 'gzip' } })
  expect(await read(response, { decompress: decompressAsStated })).toEqual(BYTES)
})

test('a file that never ends is an error', async () => {
  await expect(read(new Response(new ReadableStream()))).rejects.toThrow('did not arrive within 0.05 s')
})
