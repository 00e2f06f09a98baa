import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { transformSync } from 'esbuild'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { send } from '../support/http.ts'
import { KILN, pathsOf, text } from './kiln.ts'

const FIXTURE = `${ROOT}test/meaning/fixtures/vectors-format-1`
const MODEL = transformSync(readFileSync(`${ROOT}test/meaning/model.ts`, 'utf8'), { loader: 'ts' }).code
/** The variables MODEL and OPTIONS hold JSON for the model and its options. A text with FAIL_ON in it gets a 401. */
const CONFIG = `import { appendFileSync } from 'node:fs'
import { testModel } from './model.mjs'
const { MODEL = '{}', OPTIONS = '{}', FAIL_ON } = process.env
function before(values) {
  if (FAIL_ON && values.join().includes(FAIL_ON)) throw Object.assign(new Error('bad key hunter2'), { statusCode: 401 })
  appendFileSync(new URL('sent.txt', import.meta.url), values.join('\\n') + '\\n')
}
const model = { ...testModel({ before, maxEmbeddingsPerCall: 2, ...JSON.parse(MODEL) }), apiKey: 'hunter2' }
export default { site: { embedding: { model, ...JSON.parse(OPTIONS) } } }`
const WITH_MODEL = ['--config', 'config.mjs']

function project(more = {}) {
  const pages = Object.entries(KILN).map(([name, page]) => [`site/${name}`, page])
  const { path, remove } = makeFolder({
    ...Object.fromEntries(pages),
    'model.mjs': MODEL,
    'config.mjs': CONFIG,
    ...more,
  })
  onTestFinished(remove)
  const env = { XDG_CACHE_HOME: join(path, 'cache'), HOME: path }
  const takeSent = () => {
    const file = join(path, 'sent.txt')
    const sent = existsSync(file) ? readFileSync(file, 'utf8') : ''
    rmSync(file, { force: true })
    return sent
  }
  const run = async (args, variables = {}) => ({
    ...(await runCli(args, { cwd: path, env: { ...env, ...variables } })),
    sent: takeSent(),
  })
  return {
    path,
    env,
    run,
    takeSent,
    write: (name, content) => writeFileSync(join(path, name), content),
    index: (variables) => run(['index', 'site', '--out', 'out', ...WITH_MODEL], variables),
    async search(source, words, variables, flags = []) {
      const result = await run(['search', source, '--json', ...WITH_MODEL, ...flags, words], variables)
      const answer = JSON.parse(result.stdout)
      return { ...result, meaning: answer.meaning, paths: pathsOf(answer) }
    },
  }
}

/** The content of each file below a folder, without the journal of an interrupted run. */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== '.agentlane-vectors')
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))

test('index embeds each text once, and keeps its vectors through a run without the model', async () => {
  const { index, run, search, write } = project()
  expect((await index()).sent).toContain('Billing\nInvoices are issued')
  expect(await index()).toMatchObject({ sent: '', stdout: expect.stringContaining('0 written') })
  write('site/cooling.html', text('Cooling', 'Open the lid below 80 degrees.'))
  expect((await run(['index', 'site', '--out', 'out'])).stderr).toContain('1 passage has no vector')
  const partial = await search('out', 'payment receipt')
  expect(partial).toMatchObject({ meaning: true, paths: ['/billing'], stderr: expect.stringContaining('no vector') })
  expect((await search('out', 'open the lid')).paths[0]).toBe('/cooling')
  expect((await index()).sent).toBe('Cooling\nOpen the lid below 80 degrees.\n')
})

test('a run that fails leaves the old index whole, and the next one pays only for the rest', async () => {
  const { path, index, run } = project()
  await run(['index', 'site', '--out', 'out'])
  const before = filesIn(join(path, 'out'))
  const failed = await index({ FAIL_ON: 'Parcels' })
  expect(failed).toMatchObject({ code: 2, stderr: expect.stringMatching(/401; check its API key\n$/) })
  expect(failed.stderr).not.toContain('hunter2')
  expect(filesIn(join(path, 'out'))).toEqual(before)
  // A killed process may have written half a record.
  writeFileSync(join(path, 'out/.agentlane-vectors'), 'torn', { flag: 'a' })
  const { sent, code } = await index()
  expect([code, sent.match(/Invoices|password|Parcels|Zanzibar/g)]).toEqual([0, ['Parcels', 'Zanzibar']])
  expect(readdirSync(join(path, 'out'))).not.toContain('.agentlane-vectors')
})

test('passages are embedded again for another model, length or passage prefix, but not for another query prefix', async () => {
  const { index, search, write } = project()
  await index()
  expect((await index({ OPTIONS: '{"queryPrefix":"q: "}' })).sent).not.toContain('Invoices')
  expect(await search('out', 'payment')).toMatchObject({ sent: 'q: payment\n', paths: ['/billing'] })
  expect((await index({ OPTIONS: '{"passagePrefix":"p: "}' })).sent).toContain('p: Billing')
  expect((await index({ MODEL: '{"modelId":"other"}' })).sent).toContain('Invoices')
  write('site/new.html', text('New', 'A page more.'))
  const longer = { MODEL: '{"modelId":"other","dimensions":1536}' }
  expect((await index(longer)).sent).toContain('Invoices')
  expect(await search('out', 'payment receipt', longer)).toMatchObject({ meaning: true, paths: ['/billing'] })
})

test('words alone answer from an index of another model, without vectors, or with a damaged file of them', async () => {
  const { path, index, run, search } = project()
  const expectWords = async (message, variables) => {
    const result = await search('out', 'lid', variables)
    expect(result).toMatchObject({ meaning: false, paths: ['/cooling'], stderr: expect.stringContaining(message) })
  }
  await run(['index', 'site', '--out', 'out'])
  await expectWords('the index has no vectors')
  await index()
  await expectWords('site.embedding.model is "other", and the index\'s is "test-model"', {
    MODEL: '{"modelId":"other"}',
  })
  const { vectors } = JSON.parse(readFileSync(join(path, 'out/agentlane-index.json'), 'utf8'))
  writeFileSync(join(path, 'out', vectors.files[0][0]), 'damaged')
  await expectWords('has been changed or cut short')
  await index()
  expect((await search('out', 'payment receipt')).paths).toEqual(['/billing'])
})

test('vectors of format 1 are read, and outlive a search format', async () => {
  const { path, run, search } = project()
  cpSync(FIXTURE, join(path, 'old'), { recursive: true })
  const expected = { meaning: true, paths: ['/billing'], sent: 'payment receipt\n', stderr: '' }
  const file = join(path, 'old/agentlane-index.json')
  const manifest = JSON.parse(readFileSync(file, 'utf8'))
  // The fixture holds the vectors' format alone, so its search files are made again from its text.
  manifest.search.format = 1
  for (const searchFormat of [manifest.vectors.searchFormat, 1]) {
    writeFileSync(file, JSON.stringify({ ...manifest, vectors: { ...manifest.vectors, searchFormat } }))
    expect(await search('old', 'payment receipt')).toMatchObject(expected)
  }
  for (const flags of [[], WITH_MODEL]) {
    expect(await run(['index', 'old', '--out', `new${flags.length}`, ...flags])).toMatchObject({ code: 0, sent: '' })
    expect(await search(`new${flags.length}`, 'payment receipt')).toMatchObject(expected)
  }
})

test('search embeds a folder once, and then only what has changed', async () => {
  const { search, write } = project()
  expect(await search('site', 'payment receipt')).toMatchObject({ meaning: true, paths: ['/billing'] })
  expect((await search('site', 'undo')).sent).toBe('undo\n')
  write('site/new.html', text('New', 'Revert it.'))
  expect(await search('site', 'undo')).toMatchObject({ paths: ['/new'], sent: 'New\nRevert it.\nundo\n' })
})

test('several sources are ranked together, and the query is embedded once', async () => {
  const { search } = project({ 'more/index.html': text('More', 'Revert it.') })
  const { meaning, paths, sent } = await search('site', 'undo', {}, ['--also', 'more'])
  expect([meaning, paths.length, sent.match(/^undo$/gm)]).toEqual([true, 1, ['undo']])
})

test('openDocs takes the option', async () => {
  const { path, env } = project()
  vi.stubEnv('XDG_CACHE_HOME', env.XDG_CACHE_HOME)
  onTestFinished(() => void vi.unstubAllEnvs())
  const { openDocs } = await import('../../src/docs/index.ts')
  const { default: options } = await import(pathToFileURL(join(path, 'config.mjs')).href)
  const answer = await openDocs(join(path, 'site'), options).search('payment receipt')
  expect(answer).toMatchObject({ meaning: true, results: [{ title: 'Billing' }] })
})

test('eval also gives the shares by words alone', async () => {
  const questions = ['payment receipt', 'invoices'].map((query) => JSON.stringify({ query, pages: ['/billing'] }))
  const { run } = project({ 'questions.jsonl': questions.join('\n') })
  const { code, stdout } = await run(['eval', 'site', 'questions.jsonl', ...WITH_MODEL])
  expect(code).toBe(0)
  expect(stdout).toMatch(/^By words alone, without the model\. First: 1 of 2 \(50%\).*\nFirst: 2 of 2 \(100%\)/m)
  expect(await run(['eval', 'site', 'questions.jsonl', ...WITH_MODEL], { FAIL_ON: 'payment' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('the model took no part: 1.'),
  })
})

test('build stores vectors, pays nothing after the folder is emptied, and writes no key', async () => {
  const { path, run, search } = project()
  const build = () => run(['build', 'site', '--base-url', 'https://kiln.test', '--platform', 'netlify', ...WITH_MODEL])
  const first = await build()
  expect(first.stdout).toContain('options.site.embedding = { model: provider.embeddingModel("test-model") }')
  expect((await search('site/llms-index', 'payment receipt')).paths).toEqual(['/billing'])
  rmSync(join(path, 'site/llms-index'), { recursive: true })
  expect(await build()).toMatchObject({ code: 0, sent: '' })
  const written = ['site', 'netlify', 'cache'].flatMap((folder) => filesIn(join(path, folder)))
  expect([first.stdout, first.stderr, ...written].join()).not.toContain('hunter2')
})

test('serve makes the vectors in the background, and keeps them for its next start', async () => {
  const { path, env, takeSent } = project()
  for (const embedsPages of [true, false]) {
    const server = await serveCli(join(path, 'site'), ['--config', join(path, 'config.mjs')], { env })
    const ask = async () =>
      JSON.parse((await send(server.url, '/.well-known/search?q=payment', { accept: 'application/json' })).text)
    await vi.waitFor(async () => expect(pathsOf(await ask())).toEqual(['/billing']), 20_000).finally(server.close)
    expect(takeSent().includes('Invoices')).toBe(embedsPages)
  }
})

test.each([
  ['search', 'site', 'lid'],
  ['index', 'site', '--out', 'out'],
  ['build', 'site', '--base-url', 'https://kiln.test'],
  ['serve', 'site'],
  ['mcp', 'site'],
])('%s --model names what to install', async (...args) => {
  const { code, stderr } = await project().run([...args, '--model', 'someone/some-model'])
  expect([code, stderr]).toEqual([2, expect.stringContaining('npm install @huggingface/transformers')])
})
