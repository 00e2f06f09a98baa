import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { afterEach, expect, test, vi } from 'vitest'
import { agentlane } from '../../src/index.ts'
import { paint } from '../../src/node/terminal.ts'
import { ROOT, runCli } from '../support/cli.ts'
import { EXPORTS, FLAGS, OPTIONS, SITE_OPTIONS } from './surface.ts'

const require = createRequire(`${ROOT}package.json`)
const manifest = require('./package.json')
const docs = readdirSync(`${ROOT}docs`)
  .map((name) => readFileSync(`${ROOT}docs/${name}`, 'utf8'))
  .join('\n')

afterEach(() => vi.unstubAllEnvs())

test('the package has exactly these entry points', () => {
  const subpaths = Object.keys(manifest.exports).map((subpath) => `agentlane${subpath.slice(1)}`)
  expect(subpaths.sort()).toEqual([...Object.keys(EXPORTS), 'agentlane/package.json'].sort())
})

test.each(Object.entries(EXPORTS))('%s exports exactly %j', (specifier, names) => {
  expect(Object.keys(require(specifier)).sort()).toEqual(names)
  expect(names.filter((name) => !docs.includes(name))).toEqual([])
})

test('the options are exactly these, and each is documented', () => {
  expect(() => agentlane({ unknown: 1 })).toThrow(new RegExp(`the options are ${OPTIONS.join(', ')}$`))
  expect(() => agentlane({ site: { unknown: 1 } })).toThrow(new RegExp(`the options are ${SITE_OPTIONS.join(', ')}$`))
  const names = [...OPTIONS, ...SITE_OPTIONS.map((name) => `site.${name}`)]
  expect(names.filter((name) => !docs.includes(`\`${name}\``))).toEqual([])
})

test.each(Object.entries(FLAGS))('%s has exactly its flags, with examples and docs', async (name, flags) => {
  const { code, stdout } = await runCli([name, '--help'])
  expect(code).toBe(0)
  expect(stdout.match(/(?<=^ {2}--)[\w-]+/gm).sort()).toEqual([...flags].sort())
  expect(stdout).toMatch(new RegExp(`Examples:\\n.*agentlane ${name}`))
  expect(flags.filter((flag) => !docs.includes(`\`--${flag}`))).toEqual([])
})

test('--help lists the commands, and --version prints the version', async () => {
  const commands = (await runCli(['--help'])).stdout.match(/Commands:\n(.*?)\n\n/s)[1]
  expect(commands.match(/(?<=^ {2})\w+/gm)).toEqual(Object.keys(FLAGS))
  expect(await runCli(['--version'])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' })
})

test('the published JavaScript keeps the comments of the source', () => {
  const comments = readFileSync(`${ROOT}src/markdown/html/tokenizer.ts`, 'utf8').match(/\/\/ .*|^\/\*\* .*/gm)
  const published = readFileSync(`${ROOT}dist/markdown/page.js`, 'utf8')
  expect(comments.filter((comment) => !published.includes(comment))).toEqual([])
})

test('colour is for terminals, and NO_COLOR turns it off', () => {
  vi.stubEnv('TERM', 'xterm').stubEnv('NO_COLOR', '')
  expect(paint('red', 'a', { isTTY: true })).toBe('\u001b[31ma\u001b[39m')
  expect(paint('red', 'a', { isTTY: false })).toBe('a')
  vi.stubEnv('NO_COLOR', '1')
  expect(paint('red', 'a', { isTTY: true })).toBe('a')
})
