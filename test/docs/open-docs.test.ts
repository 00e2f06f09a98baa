import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { ROOT, runCli, withCores } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { page } from '../support/site.ts'

const { openDocs } = createRequire(ROOT)('agentlane/docs')

const { path, remove } = makeFolder({
  'site/index.html': page('Kiln', '<p>Software for kilns. See <a href="/api/_glaze.html#mix">mixing</a>.</p>'),
  'site/cooling.html': page(
    'Cooling',
    '<h2>The lid</h2><p>Open the lid below 100 degrees.</p><h2>Vents</h2><p>Wait.</p>',
  ),
  'site/api/_glaze.html': page('Glaze', '<dl><dt id="mix">mix(oxides)</dt><dd>Stirs the powder in.</dd></dl>'),
})
const bundle = join(path, 'my docs')

beforeAll(async () => {
  vi.stubEnv('XDG_CACHE_HOME', join(path, 'cache'))
  await runCli(['bundle', 'site', '--out', bundle], { cwd: path, env: { HOME: path } })
})
afterAll(() => {
  vi.unstubAllEnvs()
  remove()
})

test.each([
  ['a path', bundle],
  ['a file URL', pathToFileURL(bundle)],
])('a bundle named by %s is searched and read', async (_, source) => {
  const docs = openDocs(source)
  const { results, answered } = await docs.search('open the lid', { limit: 1 })
  expect(answered).toBe(true)
  expect(results).toEqual([
    {
      id: '/cooling#the-lid',
      title: 'Cooling › The lid',
      url: '/cooling.md?section=the-lid',
      text: expect.stringContaining('100'),
    },
  ])
  expect((await docs.read(results[0].id)).text).toBe('## The lid\n\nOpen the lid below 100 degrees.')
  expect((await docs.read('cooling.md')).text).toContain('## Vents')
})

test('every page is found, with its anchors, and the map is not', async () => {
  const docs = openDocs(bundle)
  expect((await docs.search('powder', { path: '/api/' })).results[0].text).toContain('Stirs')
  expect((await docs.read('/api/page-_glaze.md#mix')).text).toContain('mix(oxides)')
  expect(await docs.search('grep')).toMatchObject({ results: [], answered: false })
})

test('a change to the folder is found by the next call', async () => {
  const docs = openDocs(bundle)
  await docs.search('lid')
  writeFileSync(join(bundle, 'wheel.md'), '# Wheel\n\nCentre the clay.\n')
  expect((await docs.search('centre the clay')).results[0].id).toMatch(/^\/wheel/)
})

test.each([
  ['cjs', 2, ''],
  ['esm', 8, "import * as nodeModule from 'node:module'; const require = nodeModule.createRequire(import.meta.url)"],
])('a CLI that bundles agentlane as %s searches a large manual on %i cores', async (format, cores, banner) => {
  const pages = Array.from({ length: 220 }, (_, at) => [`docs/p${at}.md`, `# Page ${at}\n\nCone ${at} bends.\n`])
  const cli = makeFolder(Object.fromEntries(pages))
  onTestFinished(cli.remove)
  const outfile = join(cli.path, format === 'cjs' ? 'cli.cjs' : 'cli.mjs')
  const contents = `import { openDocs } from 'agentlane/docs'
    openDocs('docs').search('cone 107').then(({ results }) => console.log(results[0].title))`
  const options = { bundle: true, platform: 'node', format, banner: { js: banner }, logLevel: 'error' }
  await build({ stdin: { contents, resolveDir: ROOT }, outfile, ...options })
  const env = { XDG_CACHE_HOME: join(cli.path, 'cache'), ...withCores(cores) }
  expect(execFileSync(process.execPath, [outfile], { cwd: cli.path, env, encoding: 'utf8' })).toBe('Page 107\n')
})

test.each([
  [() => openDocs(), 'the source is a folder, a URL or npm:<name>'],
  [() => openDocs(join(path, 'none')), 'no such folder'],
  [() => openDocs(bundle).search(' '), 'give the words to search for'],
  [() => openDocs(bundle).search('lid', { count: 3 }), 'count'],
  [() => openDocs(bundle).read('/none'), 'no such page'],
])('%s fails with %j', async (call, message) => {
  await expect(async () => call()).rejects.toThrow(message)
})
