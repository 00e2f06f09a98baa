import { inspect } from 'node:util'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Embedder } from '../../src/meaning/model/embedder.ts'
import { QueryVectors } from '../../src/meaning/query/query-vectors.ts'
import { testModel } from './model.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const callError = (statusCode, message = 'no', more = {}) => Object.assign(new Error(message), { statusCode, ...more })

/** Embeds one text with a model that throws these errors first. Gives the outcome, and the time of each call. */
async function embedAfter(...errors) {
  const [start, times] = [Date.now(), []]
  const before = () => {
    if (times.push(Date.now() - start) <= errors.length) throw errors[times.length - 1]
  }
  const outcome = new Embedder({ model: testModel({ before }) }).passages(['text']).catch((error) => error)
  await vi.runAllTimersAsync()
  return { outcome: await outcome, times }
}

test.each([
  [3, 3],
  [Promise.resolve(5), 5],
  [null, 96],
  [Number.POSITIVE_INFINITY, 96],
])('with maxEmbeddingsPerCall %s, a call has at most %i texts', async (maxEmbeddingsPerCall, most) => {
  const model = testModel({ maxEmbeddingsPerCall, dimensions: 4 })
  const vectors = await new Embedder({ model, passagePrefix: 'passage: ' }).passages(new Array(100).fill('text'))
  expect(vectors).toHaveLength(100)
  expect(model.calls[0]).toEqual(new Array(most).fill('passage: text'))
})

test('a 429, a 5xx and a lost connection are tried again, after growing pauses', async () => {
  const lost = Object.assign(new Error('Cannot connect'), { isRetryable: true })
  const { outcome, times } = await embedAfter(callError(429), callError(503), lost)
  expect(outcome).toHaveLength(1)
  expect(times).toEqual([0, 500, 1500, 3500])
})

test('Retry-After is obeyed, unless it is too long to wait for', async () => {
  const limited = (seconds) => callError(429, 'slow down', { responseHeaders: { 'retry-after': seconds } })
  expect((await embedAfter(limited('20'))).times).toEqual([0, 20_000])
  expect((await embedAfter(limited('3600'))).times).toEqual([0])
})

test('a provider that keeps failing is given up after a minute', async () => {
  const { outcome, times } = await embedAfter(...new Array(20).fill(callError(500)))
  expect(outcome.message).toBe('the model test-model failed with status 500')
  expect(times.at(-1)).toBe(63_500)
})

test.each([401, 403, 400, 404])('status %i stops at once', async (status) => {
  const { outcome, times } = await embedAfter(callError(status))
  expect(outcome.message).toContain(`status ${status}`)
  expect(times).toEqual([0])
})

test.each([
  callError(401, 'Incorrect API key provided: hunter2'),
  callError(400, 'bad request for sk-hunter2', { url: 'https://provider.test/?key=hunter2' }),
  callError(404, 'no route https://provider.test/embed?key=hunter2'),
  new TypeError('"Bearer hunter2\n" is an invalid header value'),
  new Error('the key AIzaSyA-hunter2_0123456789abcdefg has expired'),
])('no key is repeated from "$message"', async (error) => {
  const { outcome } = await embedAfter(error)
  expect(outcome.message).toContain('test-model')
  expect(inspect(outcome)).not.toContain('hunter2')
})

test.each([
  [[], 'returned 0 vectors for 1 texts'],
  [undefined, 'returned no vectors for 1 texts'],
  [[[0, 0]], 'all zeros'],
  [[[1, Number.NaN]], 'not numbers'],
])('a reply of %j is an error', async (embeddings, message) => {
  const model = { modelId: 'odd', doEmbed: async () => ({ embeddings }) }
  await expect(new Embedder({ model }).passages(['text'])).rejects.toThrow(message)
})

test('a query is embedded once, even when it is asked twice at the same time', async () => {
  const model = testModel()
  const queries = new QueryVectors(new Embedder({ model }))
  await Promise.all([queries.forServer('undo'), queries.forServer('undo')])
  await queries.forServer('undo')
  expect(model.calls).toEqual([['undo']])
})

test('the budget covers any sixty seconds, and known queries are free', async () => {
  const queries = new QueryVectors(new Embedder({ model: testModel() }), 2)
  await queries.forServer('one')
  vi.advanceTimersByTime(30_000)
  await queries.forServer('two')
  await expect(queries.forServer('three')).rejects.toThrow('queriesPerMinute')
  await queries.forServer('one')
  await queries.forCommand('a command has no budget')
  vi.advanceTimersByTime(30_000)
  await queries.forServer('three')
  await expect(queries.forServer('four')).rejects.toThrow('queriesPerMinute')
})

test('a query is given up after two seconds, and its request is aborted', async () => {
  const signals = []
  const before = (_, signal) => new Promise(() => signals.push(signal))
  const outcome = new QueryVectors(new Embedder({ model: testModel({ before }) }))
    .forServer('undo')
    .catch((error) => error)
  await vi.advanceTimersByTimeAsync(2000)
  expect((await outcome).message).toContain('took over two seconds')
  expect(signals.map(({ aborted }) => aborted)).toEqual([true])
})
