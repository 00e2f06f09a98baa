// What `build --platform` writes and says. test/hosts runs the result on each vendor's runtime.

import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/cli.ts'
import { project } from './project.ts'
import { BASE, page } from './site.ts'

const NETLIFY_FUNCTION = 'netlify/edge-functions/agentlane.js'

test.each([
  ['netlify', {}, [NETLIFY_FUNCTION]],
  ['Netlify', { 'netlify.toml': '\uFEFF[build]\r\nedge_functions = "edge"\r\n' }, ['edge/agentlane.js']],
  ['vercel', {}, ['agentlane-vercel.mjs', 'middleware.js']],
  ['cloudflare', {}, ['agentlane-cloudflare.js', 'worker.js', 'wrangler.jsonc']],
  [
    'cloudflare',
    { 'wrangler.toml': 'pages_build_output_dir = "dist"' },
    ['agentlane-cloudflare.js', 'functions/_middleware.js'],
  ],
  ['nginx', {}, ['http', 'location', 'server'].map((name) => `agentlane-nginx/${name}.conf`)],
])('%s with %j gets its files, and a second build changes nothing', async (platform, files, expected) => {
  const folder = project(files)
  const { code, stdout, stderr } = await folder.build(platform)
  expect([code, stderr, folder.added()]).toEqual([0, '', expected])
  for (const name of expected) expect(stdout).toContain(name)
  const first = folder.contents()
  expect((await folder.build(platform)).stdout).not.toContain('Add to')
  expect(folder.contents()).toEqual(first)
})

test.each([
  ['vercel', { 'middleware.ts': 'own' }, /Add to middleware\.ts:\n.*\n.*'\.\/agentlane-vercel\.mjs'/],
  [
    'vercel',
    { 'vercel.json': '{"proxy":{"entrypoint":"src/proxy.ts"}}', 'src/proxy.ts': 'own' },
    /Add to src\/proxy\.ts:\n.*\n.*'\.\.\/agentlane-vercel\.mjs'/,
  ],
  ['cloudflare', { 'functions/_middleware.ts': 'own' }, /Add to functions\/_middleware\.ts/],
  ['cloudflare', { 'functions/a.js': 'own', 'dist/_worker.js': 'own' }, /Add to the source of dist.+_worker\.js/],
  [
    'cloudflare',
    {
      'wrangler.jsonc': '{ // Ours.\n"main": "src/index.ts", "assets": { "directory": "dist" }, }',
      'src/index.ts': 'own',
    },
    /Add to src\/index\.ts:\n.*'\.\.\/agentlane-cloudflare\.js'[\s\S]*assets\.binding = "ASSETS"/,
  ],
  [
    'cloudflare',
    { 'wrangler.toml': 'name = "a"\n[assets]\ndirectory = "dist"' },
    /Set in wrangler\.toml:[\s\S]*main = "worker\.js"/,
  ],
  ['netlify', { [NETLIFY_FUNCTION]: 'own' }, /agentlane\.js is yours/],
])("%s keeps the user's %j, and says what to do", async (platform, files, advice) => {
  const folder = project(files)
  expect((await folder.build(platform)).stdout).toMatch(advice)
  expect(folder.contents()).toMatchObject(files)
  expect(folder.added()).not.toContain('middleware.js')
})

test('a generated file follows the options, also with CRLF, until it is edited', async () => {
  const folder = project()
  await folder.build('netlify')
  folder.write(NETLIFY_FUNCTION, folder.read(NETLIFY_FUNCTION).replaceAll('\n', '\r\n'))
  await folder.build('netlify', '--exclude', '/a')
  const edited = `${folder.read(NETLIFY_FUNCTION)}// Mine.\n`
  expect(edited).toContain('"/a"')
  folder.write(NETLIFY_FUNCTION, edited)
  expect((await folder.build('netlify', '--exclude', '/a')).stdout).not.toContain('is yours')
  expect((await folder.build('netlify', '--exclude', '/b')).stdout).toContain('is yours')
  expect(folder.read(NETLIFY_FUNCTION)).toBe(edited)
})

test.each([
  [[], false],
  [['--platform', 'nginx'], false],
  [['--platform', 'vercel'], true],
  [['--platform', 'vercel', '--no-search'], false],
])('with %j the files name search: %s', async (flags, named) => {
  const folder = project()
  await folder.run(flags)
  expect(['llms.txt', 'index.md'].map((name) => folder.read(`dist/${name}`).includes('/search?q='))).toEqual([
    named,
    named,
  ])
})

test.each([
  [[], 'mcp: createMcp(),'],
  [['--config', 'options.mjs'], 'mcp: createMcp({"path":"/agents"}),'],
  [['--config', 'options.mjs', '--no-mcp'], undefined],
])('with %j the function has %s', async (flags, line) => {
  const config = `import { createMcp } from '${pathToFileURL(ROOT)}dist/mcp/index.js'
    export default { mcp: createMcp({ path: '/agents' }) }`
  const folder = project({ 'options.mjs': config })
  await folder.build('netlify', ...flags)
  expect(
    folder
      .read(NETLIFY_FUNCTION)
      .match(/.*mcp.*\n(?!import)/i)?.[0]
      .trim(),
  ).toBe(line)
})

test.each([
  ['netlify', {}, '/a'],
  ['cloudflare', {}, '/a'],
  ['cloudflare', { 'wrangler.json': '{"assets":{"html_handling":"none"}}' }, '/a.html'],
  ['vercel', {}, '/a.html'],
  ['vercel', { 'vercel.json': '{"cleanUrls":true}' }, '/a'],
  ['nginx', {}, '/a.html'],
])('on %s with %j the canonical URL of a.html is %s', async (platform, files, path) => {
  const folder = project({ ...files, 'dist/a.html': page('A') })
  await folder.build(platform)
  expect(folder.read('dist/a.md').match(/^canonical_url: "?([^"\n]+)/m)[1]).toBe(BASE + path)
})

describe('an option that is not honoured is named', () => {
  const config = `export default {
    notFoundStatus: 200, sharedCache: true, browserAgents: 'html', onVisit() {}, preamble: () => 'Hello.',
    policy: { bytespider: 'block' }, site: { index: 'elsewhere' },
  }`
  test.each([
    [[], ['notFoundStatus', 'sharedCache', 'onVisit', 'site.index', 'policy']],
    [
      ['--platform', 'nginx'],
      ['notFoundStatus', 'onVisit', 'site.index'],
    ],
    [
      ['--platform', 'netlify'],
      ['onVisit', 'site.index'],
    ],
  ])('with %j', async (flags, names) => {
    const { code, stderr } = await project({ 'options.mjs': config }).run(['--config', 'options.mjs', ...flags])
    expect([code, stderr.match(/(?<=^warning: )[\w.]+/gm)]).toEqual([0, names])
  })
})

test.each([
  [['--platform', 'heroku'], {}, '--platform: "heroku" is not netlify, vercel, cloudflare-pages, '],
  [['--platform', 'netlify', '--worker-first'], {}, '--worker-first needs a --platform of Cloudflare'],
  [['--platform', 'cloudflare', '--max-files', 'many'], {}, '--max-files: "many" is not a number'],
  [['--platform', ''], {}, '--platform: "" is not'],
  [['--platform', 'vercel', '--out', 'md'], {}, 'leave out --out'],
  [['--platform', 'netlify'], { 'netlify.toml': '[build' }, 'netlify.toml cannot be read'],
  [['--platform', 'cloudflare'], { 'wrangler.jsonc': '{ "main": ' }, 'wrangler.jsonc cannot be read'],
])('%j with %j is an error, and writes no file for the host', async (flags, files, message) => {
  const folder = project(files)
  const { code, stderr } = await folder.run(flags)
  expect([code, stderr, folder.added()]).toEqual([2, expect.stringContaining(message), []])
})

test.each([
  [[], false],
  [['--policy', 'bytespider=block'], true],
])('with %j the function runs for pages, never for assets, and for downloads: %s', async (flags, forDownloads) => {
  const folder = project()
  await folder.build('vercel', ...flags)
  const { config } = await import(`data:text/javascript,${encodeURIComponent(folder.read('middleware.js'))}`)
  const runsFor = (paths) => new Set(paths.split(' ').map((path) => new RegExp(`^${config.matcher}$`).test(path)))
  expect(runsFor('/ /a/ /a.html /os.path /v1.2 /a.md /llms.txt /mcp')).toEqual(new Set([true]))
  expect(runsFor('/a.css /a.js.map /a.ttf /a.mp4 /a.wasm')).toEqual(new Set([false]))
  expect(runsFor('/a.pdf /a.json /a.tar.gz /llms-index/a.bin')).toEqual(new Set([forDownloads]))
})

describe('under a preset for which Vercel builds no middleware', () => {
  const NEXT = { 'package.json': '{"dependencies":{"next":"16"}}' }
  test.each([
    [NEXT, 'Next.js'],
    [{ 'vercel.json': '{"framework":"storybook"}' }, 'Storybook'],
    [{ '.vercel/project.json': '{"settings":{"framework":"nextjs"}}' }, 'Next.js'],
  ])('%j gets files alone, and the settings that give it a function', async (files, preset) => {
    const folder = project(files)
    const { code, stderr } = await folder.build('vercel')
    expect([code, stderr, folder.added()]).toEqual([0, expect.stringContaining(`its ${preset} preset`), []])
    expect(folder.read('dist/llms.txt')).not.toContain('/search?q=')
    folder.write('vercel.json', stderr.match(/\{.*\}/)[0])
    expect([(await folder.build('vercel')).stderr, folder.has('middleware.js')]).toEqual(['', true])
  })
})
