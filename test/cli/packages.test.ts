import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { docFilesOf } from '../../src/node/packages/doc-files.ts'
import { findPackages } from '../../src/node/packages/installed.ts'
import { CLI, runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { connectWith } from '../support/mcp.ts'
import { page } from '../support/site.ts'

const json = JSON.stringify
/** A package's files under `folder`. */
const installed = (folder, name, version, files = {}) =>
  Object.fromEntries(
    Object.entries({ 'package.json': json({ name, version }), ...files }).map(([file, text]) => [
      `${folder}/${file}`,
      text,
    ]),
  )

function project(files, links = {}) {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(path, name)), { recursive: true })
    symlinkSync(join(path, target), join(path, name))
  }
  const env = { XDG_CACHE_HOME: join(path, 'cache') }
  const run = (...args) => runCli(args, { cwd: path, env })
  const search = async (...args) => JSON.parse((await run('search', ...args, '--json')).stdout).results
  const warnings = []
  const labels = async (name, folder = '') =>
    (await findPackages(name, join(path, folder), ({ message }) => warnings.push(message))).map(({ label }) => label)
  return { path, env, run, search, labels, warnings }
}

const KILN = {
  'package.json': json({ dependencies: { kiln: '^2' }, devDependencies: { '@clay/wheel': '1' } }),
  ...installed('node_modules/kiln', 'kiln', '2.4.1', {
    'index.js': "require('fs').writeFileSync('ran', '')",
    'README.md': '# Kiln\n\nSee [cooling](docs/cooling.md#lid).\n',
    'docs/cooling.md':
      '# Cooling\n\n## Lid\n\nOpen the lid below 100 degrees. <span data-llms-ignore>Click it.</span>\n',
  }),
  ...installed('node_modules/@clay/wheel', '@clay/wheel', '1.0.0', {
    'readme.md': '# Wheel\n\nCentre the clay at full speed.\n',
    'docs/lid.html': page('Throwing', '<p>Throw a lid upside down.</p>'),
  }),
  ...installed('node_modules/indirect', 'indirect', '1.0.0', { 'README.md': '# Lid\n\nOpen the lid.\n' }),
}

test('npm:* is an MCP server for all direct dependencies, which runs none of their code', async () => {
  const { path, env } = project(KILN)
  const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', 'npm:*'], cwd: path, env })
  const { call, tools } = await connectWith('2025', transport)
  expect(tools[0].description).toContain("this project's npm dependencies")
  const search = async (given) => (await call('search', given)).structuredContent.results
  const results = await search({ query: 'open the lid' })
  expect(results.map(({ title }) => title.split(' ›')[0])).toEqual([
    'kiln@2.4.1 docs/cooling.md',
    '@clay/wheel@1.0.0 docs/lid.html',
  ])
  expect((await call('fetch', { id: results[0].id })).structuredContent).toMatchObject({
    title: expect.stringContaining('kiln@2.4.1'),
    text: '## Lid\n\nOpen the lid below 100 degrees.',
  })
  expect((await call('fetch', { id: '/kiln/' })).structuredContent.text).toContain('(/kiln/docs/cooling.md#lid)')
  expect(await search({ query: 'lid', path: '/@clay/wheel/' })).toHaveLength(1)
  expect(existsSync(join(path, 'ran'))).toBe(false)
})

test('a sandbox that forbids the cache folder still gets its answer, and keeps no files', async () => {
  const { path } = project({ ...KILN, 'tmp/.keep': '' })
  const env = { XDG_CACHE_HOME: join(path, 'package.json'), TMPDIR: join(path, 'tmp') }
  expect(await runCli(['search', 'npm:kiln', 'lid'], { cwd: path, env })).toEqual({
    code: 0,
    stdout: expect.stringContaining('below 100'),
    stderr: expect.stringMatching(
      /^warning: the cache folder .* cannot be written \(ENOTDIR\), so the index is not kept/,
    ),
  })
  expect(readdirSync(env.TMPDIR)).toEqual(['.keep'])
})

test('an upgrade is found by the next search', async () => {
  const { path, search } = project(KILN)
  expect((await search('npm:kiln', 'lid'))[0]).toMatchObject({ url: '/docs/cooling.md?section=lid' })
  writeFileSync(join(path, 'node_modules/kiln/package.json'), json({ name: 'kiln', version: '2.5.0' }))
  expect((await search('npm:kiln', 'lid'))[0].title).toMatch(/^kiln@2\.5\.0 /)
})

test.each([
  ['npm', { 'package.json': json({ workspaces: ['apps/*', '!apps/old'] }) }],
  ['Yarn', { 'package.json': json({ workspaces: { packages: ['./apps/w*/'] } }) }],
  ['pnpm', { 'package.json': '\uFEFF{}', 'pnpm-workspace.yaml': "packages:\r\n  - 'apps/**'\r\n  - '!**/old'\r\n" }],
])('the workspaces of %s each bring their dependencies, at their own versions', async (_, root) => {
  const { labels } = project({
    ...root,
    'apps/web/package.json': json({ dependencies: { kiln: '2' } }),
    'apps/worker/package.json': json({ dependencies: { kiln: '1', oven: 'npm:kiln@2' } }),
    'apps/old/package.json': json({ dependencies: { glaze: '1' } }),
    ...installed('node_modules/kiln', 'kiln', '2.4.1'),
    ...installed('node_modules/oven', 'kiln', '2.4.1'),
    ...installed('node_modules/glaze', 'glaze', '1.0.0'),
    ...installed('apps/worker/node_modules/kiln', 'kiln', '1.0.0'),
  })
  expect(await labels('*')).toEqual(['kiln@2.4.1', 'kiln@1.0.0'])
  expect(await labels('*', 'apps/web/src')).toEqual(['kiln@2.4.1'])
  expect(await labels('kiln', 'apps/worker')).toEqual(['kiln@1.0.0'])
})

test.each(['', '# None yet.\n', '---\n', 'onlyBuiltDependencies:\n  - esbuild\n'])(
  'a pnpm-workspace.yaml of %j declares no workspace',
  async (text) => {
    const { labels } = project({
      'package.json': json({ dependencies: { kiln: '2' } }),
      'pnpm-workspace.yaml': text,
      ...installed('node_modules/kiln', 'kiln', '2.4.1'),
    })
    expect(await labels('*')).toEqual(['kiln@2.4.1'])
  },
)

test('a dependency that is missing or damaged costs a warning, and an optional one does not', async () => {
  const dependencies = { kiln: '2', gone: '1', broken: '1', '../outside': '1' }
  const { labels, warnings } = project({
    ...KILN,
    'package.json': json({ dependencies, optionalDependencies: { fsevents: '2' } }),
    'node_modules/broken/package.json': '{',
    ...installed('outside', 'outside', '1.0.0'),
  })
  expect(await labels('*')).toEqual(['kiln@2.4.1'])
  expect(warnings).toEqual([expect.stringMatching(/^broken is left out: /), 'not installed, and so left out: gone'])
})

test("a package's docs are its README, guides and bundles, and nothing outside it", async () => {
  const wanted = ['API.md', 'README', 'agent-docs/a.md', 'dist/docs/a.mdx', 'docs/security.md', 'site/pages/a.md']
  const others = [
    'AGENTS.md',
    'CHANGELOG.md',
    'LICENSE-MIT.md',
    'README.zh-CN.md',
    'agent-docs/AGENTS.md',
    'docs/a.html',
    'test/a.md',
  ]
  const { path } = project(
    { 'secret/a.md': '', ...Object.fromEntries([...wanted, ...others].map((name) => [`kiln/${name}`, ''])) },
    { 'kiln/guides': 'secret', 'kiln/NOTES.md': 'secret/a.md', 'kiln/docs/linked.md': 'secret/a.md' },
  )
  const filesWith = (doc) =>
    docFilesOf({ folder: join(path, 'kiln'), manifest: { directories: { doc } } }, console.error)
  expect(await filesWith('./site/pages/')).toEqual(wanted.map((name) => `/${name}`))
  expect(await filesWith('../secret')).toHaveLength(wanted.length - 1)
})

test.each([
  ['npm:none', KILN, 'npm:none is not in node_modules of '],
  ['npm:kiln@2', KILN, 'the installed version is the one that is read; write npm:kiln'],
  ['npm:../site', KILN, 'names no package'],
  ['npm:', KILN, 'names no package'],
  ['npm:bare', installed('node_modules/bare', 'bare', '1.0.0'), 'bare@1.0.0 has no README or docs'],
  ['npm:*', { 'package.json': json({ dependencies: { kiln: '2' } }) }, 'are not in node_modules; install first'],
  ['npm:*', { 'package.json': json({ dependencies: { kiln: '2' } }), '.pnp.cjs': '' }, 'nodeLinker: node-modules'],
])('%s is refused in one line', async (source, files, message) => {
  const { code, stderr } = await project(files).run('search', source, 'lid')
  expect([code, stderr.split('\n')]).toEqual([2, [expect.stringContaining(message), '']])
})
