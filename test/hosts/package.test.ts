// The package as a user gets it: installed into an empty folder, from a tarball and from a git URL.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { EXPORTS } from '../package/surface.ts'
import { ROOT } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort, send } from '../support/http.ts'
import { page } from '../support/site.ts'

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' })
  } catch (error) {
    throw new Error(`${command} ${args.join(' ')}:\n${error.stdout}${error.stderr}`)
  }
}
const tool = (name) => join(ROOT, 'node_modules/.bin', name)

const packed = makeFolder()
const tarball = () => join(packed.path, readdirSync(packed.path)[0])
beforeAll(() => {
  run(ROOT, 'node', 'scripts/manual.mjs')
  run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', packed.path)
})
afterAll(packed.remove)

test('publint is clean', () => {
  expect(run(ROOT, tool('publint'), 'run', tarball(), '--strict')).toContain('All good')
})

// The profile leaves out only the resolvers that predate require() of ES modules.
test('attw is clean', () => {
  expect(run(ROOT, tool('attw'), tarball(), '--profile', 'esm-only', '--format', 'ascii')).toContain('agentlane/detect')
})

test('agentlane-detect installs alone, and has the exports and types of its two subpaths', () => {
  const { path, remove } = makeFolder({ 'package.json': '{}' })
  onTestFinished(remove)
  const name = run(`${ROOT}packages/detect`, 'npm', 'pack', '--ignore-scripts', '--pack-destination', path).trim()
  expect(run(ROOT, tool('publint'), 'run', join(path, name), '--strict')).toContain('All good')
  expect(run(ROOT, tool('attw'), join(path, name), '--profile', 'esm-only')).toContain('agentlane-detect/env')
  run(path, 'npm', 'install', `./${name}`)
  expect(readdirSync(join(path, 'node_modules'))).toEqual(['.package-lock.json', 'agentlane-detect'])
  const script = `
    const [detect, env] = [require('agentlane-detect'), require('agentlane-detect/env')]
    console.log(JSON.stringify([Object.keys(detect), Object.keys(env), env.getDrivingAgent({ GEMINI_CLI: '1' }).name]))`
  expect(JSON.parse(run(path, 'node', '-e', script))).toEqual([
    EXPORTS['agentlane/detect'],
    EXPORTS['agentlane/env'],
    'gemini',
  ])
})

describe.each([
  ['the tarball', tarball],
  ['a git URL', () => `git+file://${ROOT}`],
])('installed from %s', (_, source) => {
  const { path, remove } = makeFolder({
    'package.json': '{}',
    'site/index.html': page('Home', '<p>Long.</p>'.repeat(20_000)),
  })
  beforeAll(() => void run(path, 'npm', 'install', source()))
  afterAll(remove)

  test('it brings no framework, and takes under 20 MB', () => {
    const modules = join(path, 'node_modules')
    const { peerDependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
    expect(readdirSync(modules).filter((name) => name in { ...peerDependencies, ...devDependencies })).toEqual([])
    const files = readdirSync(modules, { recursive: true }).map((name) => lstatSync(join(modules, name)))
    expect(files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0)).toBeLessThan(20_000_000)
  })

  test('it brings its manual: a map, a README whose links open, and answers to a search', () => {
    const folder = join(path, 'node_modules/agentlane')
    const linksOf = (name) =>
      Array.from(readFileSync(join(folder, name), 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g), ([, file]) => file)
    const pages = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
    expect(linksOf('AGENTS.md').sort()).toEqual(pages.sort())
    expect(linksOf('README.md').filter((file) => !existsSync(join(folder, file)))).toEqual([])
    expect(linksOf('README.md').length).toBeGreaterThan(5)
    expect(run(path, 'npx', '--no', 'agentlane', 'search', 'npm:agentlane', 'weakMarkers')).toMatch(
      /agentlane@\S+ docs\/shell\.md/,
    )
  })

  test('npx agentlane serve works, with its worker threads', async () => {
    const port = await freePort()
    const child = spawn('npx', ['--no', 'agentlane', 'serve', 'site', '--port', String(port)], {
      cwd: path,
      detached: true,
    })
    const closed = once(child, 'close')
    onTestFinished(async () => void (process.kill(-child.pid, 'SIGTERM') && (await closed)))
    const { text } = await vi.waitFor(() => send(`http://127.0.0.1:${port}`, '/index.md'), { timeout: 30_000 })
    expect(text).toContain('\n# Home\n')
  })

  test.each([
    ['module', 'await import'],
    ['commonjs', 'require'],
  ])('every subpath loads from a %s', (type, load) => {
    const entries = Object.keys(EXPORTS).map((name) => `'${name}': Object.keys(${load}('${name}')).sort()`)
    expect(
      JSON.parse(run(path, 'node', `--input-type=${type}`, '-e', `console.log(JSON.stringify({ ${entries} }))`)),
    ).toEqual(EXPORTS)
  })

  test('every export has its types, by import and by require', () => {
    const lines = Object.entries(EXPORTS).flatMap(([specifier, names], at) => [
      `import * as entry${at} from '${specifier}'`,
      ...names.map((name) => `true satisfies IsTyped<typeof entry${at}.${name}>`),
    ])
    const source = `type IsTyped<T> = 0 extends 1 & T ? false : true\n${lines.join('\n')}`
    for (const file of ['use.mts', 'use.cts']) writeFileSync(join(path, file), source)
    const flags = [
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--types',
      'node',
      '--typeRoots',
      `${ROOT}node_modules/@types`,
    ]
    expect(run(path, tool('tsc'), ...flags, 'use.mts', 'use.cts')).toBe('')
  })
})
