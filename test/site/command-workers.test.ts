import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { digest } from '../../src/http/digest.ts'
import { Spool } from '../../src/node/files/spool.ts'
import { WorkersOnDemand } from '../../src/node/workers/on-demand.ts'
import { encodeJson } from '../../src/site/page/page-text.ts'

test("a command's digests are those of a server, which checks its files by them", async () => {
  const workers = new WorkersOnDemand()
  const isSame = async (bytes) =>
    void expect(await workers.digest(bytes.subarray(1))).toBe(await digest(bytes.slice(1)))
  await fc.assert(fc.asyncProperty(fc.uint8Array({ maxLength: 300 }), isSame), { seed: 25 })
})

const html = new TextEncoder().encode('<h1>Kiln</h1>')
const text = encodeJson({ markdown: '# Kiln', anchors: [] })

test.each([
  ['reads', (workers) => workers.read({ path: '/', rootPath: '', roots: [], html })],
  ['analyses', (workers) => workers.analyse({ path: '/', title: 'Kiln', text })],
  ['hashes', (workers) => workers.digest(html)],
])('a command that %s page after page still lets events in', async (_, work) => {
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => clock.mockRestore())
  const workers = new WorkersOnDemand()
  let eventAt = Number.POSITIVE_INFINITY
  setImmediate(() => {
    eventAt = now
  })
  for (; now < 3000; now += 100) await work(workers)
  expect(eventAt).toBeLessThan(1000)
})

test('a spool gives back each text, from memory or from its file', async () => {
  const spool = new Spool()
  onTestFinished(() => spool.close())
  const texts = Array.from({ length: 7 }, (_, at) => Buffer.alloc(at * 2 ** 20 + 1, at + 1))
  const kept = texts.map((each) => spool.keep(each))
  for (const at of [6, 0, 5, 3]) {
    expect(kept[at].size).toBe(texts[at].length)
    expect(texts[at].equals(await kept[at].read())).toBe(true)
  }
})
