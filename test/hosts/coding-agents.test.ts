// Docs reach a coding agent through real tools: npm, pnpm and the skills CLI.
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { ROOT } from '../support/cli.ts'
import { installProject } from './support/project.ts'

let project: Awaited<ReturnType<typeof installProject>>
let tarball: string

const json = JSON.stringify
const inFolder = (folder, command, env = {}) => project.run(['sh', '-c', `cd ${folder} && ${command}`], env)

beforeAll(async () => {
  project = await installProject('test/hosts/coding-agents')
  // The example CLI as a package of its own, with a new bundle of its manual.
  cpSync(`${ROOT}examples/cli/acme.mjs`, join(project.path, 'acme/acme.mjs'))
  project.write('acme/package.json', json({ name: 'acme', version: '1.2.3', bin: 'acme.mjs', files: ['docs'] }))
  await project.run(['agentlane', 'bundle', `${ROOT}examples/cli/manual`, '--out', 'acme/docs'], cache())
  await inFolder('acme', 'npm pack --pack-destination ..')
  tarball = join(project.path, 'acme-1.2.3.tgz')
})

const cache = () => ({ XDG_CACHE_HOME: join(project.path, 'cache') })

test('a bundle comes through npm pack and an install whole, and its CLI answers from it', async () => {
  project.write('user/package.json', '{}')
  await inFolder('user', `npm install ${tarball}`)
  const [packed, installed] = ['acme/docs', 'user/node_modules/acme/docs'].map((folder) =>
    readdirSync(join(project.path, folder)).map((name) => [
      name,
      readFileSync(join(project.path, folder, name), 'utf8'),
    ]),
  )
  expect(installed).toEqual(packed)
  const api = await project.start(['agentlane', 'serve', `${ROOT}examples/site`])
  onTestFinished(api.close)
  const answer = await inFolder('user', 'node node_modules/acme/acme.mjs docs another server', {
    ...cache(),
    ACME_API: api.url,
  })
  expect(answer).toContain('Set `ACME_API`')
  expect(await inFolder('user', "agentlane search 'npm:*' another server", cache())).toContain(
    'acme@1.2.3 docs/sites.md',
  )
})

test("npm:* finds a pnpm workspace's dependencies, and npm:<name> an indirect one", async () => {
  project.write('mono/package.json', '{}')
  project.write('mono/pnpm-workspace.yaml', "packages: ['apps/*']\n")
  project.write(
    'mono/apps/web/package.json',
    json({ dependencies: { acme: `file:${tarball}`, debug: '4.4.3', ui: 'workspace:*' } }),
  )
  project.write('mono/apps/ui/package.json', json({ name: 'ui', version: '0.0.1' }))
  project.write('mono/apps/ui/README.md', '# UI\n\nButtons are teal.\n')
  await inFolder('mono', 'pnpm install --ignore-scripts --no-frozen-lockfile --store-dir ../pnpm-store')
  const search = (folder, words) => inFolder(folder, `agentlane search ${words}`, cache())
  expect(await search('mono', "'npm:*' another server")).toContain('acme@1.2.3 docs/sites.md')
  expect(await search('mono/apps/web', "'npm:*' teal buttons")).toContain('ui@0.0.1 README.md')
  expect(await search('mono', 'npm:debug wildcards')).toContain('debug@4.4.3 README.md')
  expect(await search('mono/apps/web', 'npm:ms milliseconds')).toMatch(/ms@2\.\S+ readme\.md/)
})

test.each(['served', 'built'])('the skills CLI installs the skill of a site that is %s', async (kind) => {
  const title = 'Kiln: "the" #1 <docs>'
  const site = join(project.path, kind, 'site')
  cpSync(`${ROOT}examples/site`, site, { recursive: true })
  if (kind === 'built')
    await project.run(['agentlane', 'build', site, '--base-url', 'https://kiln.example', '--title', title])
  const server = await project.start(
    kind === 'served'
      ? ['agentlane', 'serve', site, '--title', title]
      : [join(ROOT, 'node_modules/.bin/vite'), 'preview', '--outDir', site, '--host', '127.0.0.1', '--port', '{port}'],
  )
  onTestFinished(server.close)
  const env = { DISABLE_TELEMETRY: '1', HOME: join(project.path, kind, 'home') }
  await inFolder(kind, `skills add ${server.url} --yes --agent claude-code`, env)
  const text = readFileSync(join(project.path, kind, '.claude/skills/kiln-the-1-docs/SKILL.md'), 'utf8')
  expect(parse(text.split('---')[1])).toEqual({
    name: 'kiln-the-1-docs',
    description: expect.stringContaining('Kiln: "the" #1'),
  })
  expect(text).toContain(kind === 'served' ? `${server.url}/.well-known/search?q=` : '(https://kiln.example/llms.txt)')
})
