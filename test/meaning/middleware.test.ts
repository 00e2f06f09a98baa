import { afterEach, describe, expect, test, vi } from 'vitest'
import { optionsSource } from '../../src/adapters/astro/options.ts'
import { agentlane } from '../../src/index.ts'
import { createMcp } from '../../src/mcp/index.ts'
import { html, site } from '../support/site.ts'
import { KILN, pathsOf, text } from './kiln.ts'
import { testModel } from './model.ts'

afterEach(() => void vi.useRealTimers())

const JSON_TYPE = { accept: 'application/json' }
const ROUTES = Object.fromEntries(
  Object.entries(KILN).map(([name, page]) => [`/${name}`.replace('index.html', ''), page]),
)

function open(embedding, routes = {}, options = {}) {
  const errors = []
  const all = { ...ROUTES, ...routes }
  const onError = (error) => errors.push(error.message)
  const app = site(all, { onError, ...options, site: { pages: Object.keys(all), embedding, ...options.site } })
  const search = (words, headers, more = '') =>
    app.get(`/.well-known/search?q=${encodeURIComponent(words)}${more}`, { ...JSON_TYPE, ...headers })
  const ask = async (...asked) => JSON.parse((await search(...asked)).text)
  const ready = () => vi.waitFor(async () => expect((await ask('kiln')).meaning).toBe(true), { timeout: 20_000 })
  return { ...app, errors, search, ask, ready }
}

test('other words find a page, but only with a model', async () => {
  const { ask, ready, errors } = open({ model: testModel() })
  await ready()
  const answer = await ask('payment receipt')
  expect(pathsOf(answer)).toEqual(['/billing'])
  expect(answer.meaning).toBe(true)
  expect(pathsOf(await ask('payment receipt', {}, '&path=/staff'))).toEqual([])
  expect(errors).toEqual([])
  const plain = await open(undefined).ask('payment receipt')
  expect(plain.results).toEqual([])
  expect(plain).not.toHaveProperty('meaning')
})

test('the MCP result says so too', async () => {
  const { get, ready } = open({ model: testModel() }, {}, { mcp: createMcp() })
  await ready()
  const params = { name: 'search', arguments: { query: 'payment receipt' } }
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  const reply = await get('/mcp', headers, { method: 'POST', body })
  expect(reply.text).toContain('"meaning":true')
  expect(reply.text).toContain('Invoices')
})

test('words answer at once while the vectors are made, in a reply that no cache keeps', async () => {
  let release = () => {}
  const held = new Promise((resolve) => {
    release = resolve
  })
  const { search, ready, errors } = open({ model: testModel({ before: () => held }) })
  const reply = await search('open the lid')
  expect(JSON.parse(reply.text)).toMatchObject({ meaning: false, results: [{ title: 'Cooling' }] })
  expect(reply.headers['cache-control']).toBe('no-store')
  release()
  await ready()
  expect(errors).toEqual([])
})

test('unlisted pages and the words of a 404 never reach the model', async () => {
  const model = testModel()
  const { get, ready } = open({ model }, {}, { site: { unlisted: ['/staff'] } })
  await ready()
  await get('/no/such-thing.md')
  expect(model.sent()).toContain('Invoices')
  expect(model.sent()).not.toMatch(/Zanzibar|such/)
})

describe('words alone answer, and onError hears of it once,', () => {
  test.each([
    ['when the model fails', () => Promise.reject(new Error('quota')), 'quota'],
    ['when its vector has another length', async () => ({ embeddings: [[1, 0]] }), 'vectors of 2 numbers'],
    ['when it hangs', () => new Promise(() => {}), 'took over two seconds'],
  ])('%s', async (_, doEmbed, message) => {
    const model = testModel()
    const { ask, ready, errors } = open({ model })
    await ready()
    model.doEmbed = doEmbed
    // More searches than may run at once: none of them waits for another's model.
    const answers = await Promise.all(Array.from({ length: 40 }, (_, at) => ask(`open the lid ${at}`)))
    for (const answer of answers) expect([answer.meaning, pathsOf(answer)[0]]).toEqual([false, '/cooling'])
    expect(errors).toEqual([expect.stringContaining(message)])
  })

  test('when the budget is spent', async () => {
    const model = testModel()
    const { ask, ready, errors } = open({ model, queriesPerMinute: 3 })
    await ready()
    const meanings = []
    for (const words of ['lid', 'lid', 'glaze', 'bucket', 'card', 'lid']) meanings.push((await ask(words)).meaning)
    expect(meanings).toEqual([true, true, true, false, false, true])
    expect(errors).toEqual([expect.stringContaining('queriesPerMinute')])
  })

  test('when a local model cannot run', async () => {
    const { ask, errors } = open({ model: 'someone/some-model' })
    await ask('lid')
    await vi.waitFor(() => expect(errors).toEqual([expect.stringContaining('npm install @huggingface/transformers')]))
    expect(await ask('lid')).toMatchObject({ meaning: false, results: [{ title: 'Cooling' }] })
  })
})

test('after a failed run, the next one starts a minute later and embeds only the rest', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  let fails = true
  const before = (values) => {
    if (fails && values.join().includes('Parcels')) throw new Error('down')
  }
  const model = testModel({ before, maxEmbeddingsPerCall: 2 })
  const { ask, ready, errors } = open({ model })
  await ask('lid')
  await vi.waitFor(() => expect(errors).toEqual([expect.stringContaining('down')]))
  fails = false
  expect((await ask('lid')).meaning).toBe(false)
  vi.setSystemTime(Date.now() + 61_000)
  await ready()
  expect(model.sent().match(/Invoices|Parcels/g)).toEqual(['Invoices', 'Parcels'])
})

test('another Host with the same text costs nothing', async () => {
  const model = testModel()
  const { get, ready } = open({ model })
  await ready()
  const calls = model.calls.length
  const other = () => get('https://other.test/.well-known/search?q=kiln', JSON_TYPE)
  await vi.waitFor(async () => expect(JSON.parse((await other()).text).meaning).toBe(true), { timeout: 20_000 })
  expect(model.calls).toHaveLength(calls)
})

describe('a page that the visitor may not read leaves no trace in their reply', () => {
  /** The page is open while the index is made. Then `forVisitor` answers anyone who sends a cookie. */
  async function replyWith(words, forVisitor) {
    const plan = (request) => (request.headers.has('cookie') ? forVisitor() : text('Plan', words))
    const { ask, ready } = open({ model: testModel() }, { '/staff/plan.html': plan })
    await ready()
    const query = 'takeover deadline of the glaze'
    return { open: await ask(query), closed: await ask(query, { cookie: 'guest=1' }) }
  }

  test.each([
    ['if it is refused', () => html('no', {}, 403)],
    ['if they get another text', () => text('Plan', 'Sign in first.')],
  ])('%s', async (_, forVisitor) => {
    const near = await replyWith('The merger date is set.', forVisitor)
    const far = await replyWith('The garden wall is red.', forVisitor)
    expect(pathsOf(near.open)).toContain('/staff/plan')
    expect(near.open).not.toEqual(far.open)
    expect(near.closed).toEqual(far.closed)
  })
})

test.each([
  ['MiniLM', 'site.embedding: give an object'],
  [testModel(), 'site.embedding: give an object'],
  [{}, 'site.embedding.model: give a'],
  [{ model: ' ' }, 'site.embedding.model: give a'],
  [{ model: { apiKey: 'hunter2' } }, 'site.embedding.model: give a'],
  [{ model: 'a/b', pooling: 'max' }, 'site.embedding.pooling: "max" is not "mean" or "cls"'],
  [{ model: testModel(), pooling: 'cls' }, 'site.embedding.pooling: only a local model'],
  [{ model: 'a/b', queriesPerMinute: -1 }, 'site.embedding.queriesPerMinute: -1 is not'],
  [{ model: 'a/b', prefix: 'query: ' }, 'site.embedding.prefix: no such option'],
])('wrong option %#: start-up throws, and shows no key', (embedding, message) => {
  expect(() => agentlane({ site: { embedding } })).toThrow(message)
  expect(() => agentlane({ site: { embedding } })).not.toThrow('hunter2')
})

test("Astro's integration never writes a model into the server's bundle", () => {
  class Model {
    modelId = 'hosted'
    apiKey = 'hunter2'
    doEmbed() {}
  }
  const sourceOf = (model) => optionsSource({ site: { embedding: { model } } }, new URL('file:///'))
  expect(() => sourceOf(new Model())).toThrow('site.embedding: a function cannot pass')
  expect(sourceOf('someone/some-model')).toContain('someone/some-model')
})

test('Hosts that visitors make up cannot run up a bill through a page that quotes them', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const model = testModel({ dimensions: 8, maxEmbeddingsPerCall: 96 })
  const quoting = (request) => text('Home', `You are at ${new URL(request.url).host}.`)
  const errors = []
  const { get } = site(
    { '/': quoting },
    { site: { pages: ['/'], embedding: { model } }, onError: (error) => errors.push(error) },
  )
  for (let host = 0; host < 20; host++) {
    vi.setSystemTime(Date.now() + 61_000)
    const before = errors.length
    await vi.waitFor(async () => {
      const reply = await get(`https://host-${host}.test/.well-known/search?q=home`, JSON_TYPE)
      expect(JSON.parse(reply.text).meaning || errors.length > before).toBe(true)
    }, 20_000)
  }
  expect(model.sent().match(/You are at/g)).toHaveLength(16)
  expect(errors[0].message).toContain('new text too often')
})
