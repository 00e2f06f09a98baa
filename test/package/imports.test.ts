import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { ROOT } from '../support/cli.ts'

const SITE = ['site', 'detect', 'http', 'markdown', 'search', 'meaning']
const SERVE = ['serve', 'verify', ...SITE]
const NODE = ['node', ...SERVE]
const BUILD = ['build', ...NODE]
/** The other parts that each part of src/ may import. */
const MAY_IMPORT = {
  detect: [],
  env: [],
  markdown: [],
  http: [],
  search: [],
  meaning: ['http', 'search'],
  verify: ['detect'],
  site: SITE,
  serve: SERVE,
  'index.ts': SERVE,
  mcp: [...SERVE, 'env'],
  node: NODE,
  docs: [...NODE, 'mcp'],
  build: NODE,
  audit: NODE,
  report: [...NODE, 'audit'],
  adapters: BUILD,
  cli: [...BUILD, 'audit', 'report', 'env', 'mcp'],
}

const partOf = (file) => file.split('/')[0]
const files = readdirSync(`${ROOT}src`, { recursive: true }).filter((file) => /\.c?ts$/.test(file))
const imports = files.flatMap((file) =>
  [
    ...readFileSync(`${ROOT}src/${file}`, 'utf8').matchAll(
      /(?:^(?:import|export)( type)?\b[^'=]*?\bfrom |^import |\bimport\()'([^'$]+)'/gm,
    ),
  ].map(([, type, specifier]) => ({
    file,
    specifier,
    isType: Boolean(type),
    target: specifier.startsWith('.') && posix.join(file, '..', specifier),
  })),
)

test('imports run one way between the parts', () => {
  expect(new Set(files.map(partOf))).toEqual(new Set(Object.keys(MAY_IMPORT)))
  expect(imports).toContainEqual(expect.objectContaining({ file: 'index.ts', target: 'serve/lane.ts' }))
  const allowed = (file) => [partOf(file), ...MAY_IMPORT[partOf(file)]]
  expect(imports.filter(({ file, target }) => target && !allowed(file).includes(partOf(target)))).toEqual([])
})

test('no module imports itself in a circle, even for a type', () => {
  const edges = imports.filter(({ target }) => target)
  let left = files
  for (let before = 0; before !== left.length; ) {
    before = left.length
    left = left.filter((file) => edges.some((edge) => edge.file === file && left.includes(edge.target)))
  }
  expect(left).toEqual([])
})

test('the core imports nothing from Node', () => {
  const fromNode = imports.filter(({ specifier }) => specifier.startsWith('node:'))
  expect(new Set(fromNode.map(({ file }) => partOf(file)))).toEqual(
    new Set(['node', 'build', 'audit', 'report', 'adapters', 'docs', 'cli']),
  )
})

test('the packages that run are exactly the dependencies: frameworks are imported for their types alone', () => {
  const used = imports.filter(({ specifier, target, isType }) => !target && !isType && !specifier.startsWith('node:'))
  const { dependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'))
  expect(new Set(used.map(({ specifier }) => specifier.match(/^(?:@[^/]+\/)?[^/]+/)[0]))).toEqual(
    new Set(Object.keys(dependencies)),
  )
})

// AWS Lambda and Vercel turn it off.
test.each(['', '/platform', '/mcp', '/node'])('agentlane%s loads without require() of ES modules', (subpath) => {
  const flags = ['--no-experimental-require-module', '--input-type=module', '-e', `import 'agentlane${subpath}'`]
  expect(spawnSync(process.execPath, flags, { cwd: ROOT, encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' })
})

test.each(['', '/detect', '/env', '/markdown', '/verify', '/hono', '/platform', '/next'])(
  'agentlane%s bundles for a runtime without Node',
  async (subpath) => {
    const stdin = { contents: `export * from 'agentlane${subpath}'`, resolveDir: ROOT }
    const { metafile, warnings } = await build({
      stdin,
      bundle: true,
      format: 'esm',
      external: ['next'],
      metafile: true,
      write: false,
    })
    const external = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path))
    expect(external.filter((path) => !path.startsWith('next/'))).toEqual([])
    expect(warnings).toEqual([])
  },
)
