// Which of Cloudflare's products a build writes for, how it routes, and the limits that it keeps.
import { truncateSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { project } from './project.ts'
import { BASE, page } from './site.ts'

const WORKER_CONFIG = { 'wrangler.jsonc': '{"assets":{"directory":"dist"}}' }

test.each([
  [['cloudflare-pages'], {}, {}, 'pages'],
  [['cloudflare-workers'], { 'functions/a.js': '' }, { CF_PAGES: '1' }, 'workers'],
  [['cloudflare'], WORKER_CONFIG, { CF_PAGES: '1' }, 'pages'],
  [['cloudflare'], { 'wrangler.toml': 'name = "a"', 'functions/a.js': '' }, {}, 'pages'],
  [['cloudflare'], { 'package.json': '{"scripts":{"deploy":"wrangler pages deploy dist"}}' }, {}, 'pages'],
  [['cloudflare'], { '.github/workflows/a.yml': 'uses: cloudflare/pages-action@v1' }, {}, 'pages'],
  [['cloudflare', '--base-url', 'https://kiln.pages.dev'], {}, {}, 'pages'],
  [['cloudflare'], { ...WORKER_CONFIG, 'functions/a.js': '' }, {}, 'workers'],
  [['cloudflare'], {}, {}, 'a guess'],
])('%j with %j and %j is %s', async (flags, files, env, product) => {
  const folder = project(files)
  const { stdout } = await folder.run(['--platform', ...flags], env)
  expect([
    folder.has('functions/_middleware.js'),
    folder.has('worker.js'),
    stdout.includes('cloudflare-pages'),
  ]).toEqual([product === 'pages', product !== 'pages', product === 'a guess'])
})

describe('on Workers', () => {
  const FILES = { 'dist/a.html': page('A', '<p>Back to <a href="/">the start</a> of it.</p>') }
  const routesOf = (folder) => JSON.parse(folder.read('wrangler.jsonc')).assets.run_worker_first

  test('no file depends on the Worker by default, and links lead to Markdown', async () => {
    const folder = project(FILES)
    const { stdout, stderr } = await folder.build('cloudflare-workers', '--policy', 'bytespider=block')
    expect(routesOf(folder)).toBeUndefined()
    expect(folder.read('dist/a.md')).toContain(`(${BASE}/index.md)`)
    expect(stdout).toMatch(/--worker-first.*429/)
    expect(stderr).toContain('refuses nobody')
    expect((await folder.build('cloudflare-workers', '--worker-first')).stdout).toMatch(
      /run_worker_first = \["\/\*","!/,
    )
  })

  test('--worker-first negotiates and states its cost, as does a later build without it', async () => {
    const folder = project(FILES)
    expect((await folder.build('cloudflare-workers', '--worker-first')).stdout).toContain('429')
    expect(routesOf(folder)).toEqual(expect.arrayContaining(['/*', '!/*.css']))
    expect((await folder.build('cloudflare-workers')).stdout).toMatch(/429.*\nRemove assets\.run_worker_first/)
    expect(folder.read('dist/a.md')).toContain(`(${BASE}/)`)
  })

  test("the user's own list of routes gains search and MCP", async () => {
    const assets = { directory: 'dist', binding: 'ASSETS', run_worker_first: ['/api/*'] }
    const config = { main: 'own.js', compatibility_date: '2026-09-01', assets }
    const { stdout } = await project({ 'wrangler.json': JSON.stringify(config) }).build('cloudflare')
    expect(stdout).toContain('json:\n  assets.run_worker_first = ["/api/*","/.well-known/search","/mcp"]\n')
  })
})

describe('on Pages', () => {
  const ASSETS = { 'dist/app.css': '', 'dist/img/a.png': '', 'dist/docs/a.png': '', 'dist/docs/a.html': page('A') }
  const exclusionsOf = (folder) => JSON.parse(folder.read('dist/_routes.json')).exclude

  test.each([
    ['functions/api/[[path]].js', ['/app.css', '/img/*']],
    ['functions/img/[name].js', ['/app.css']],
    ['functions/app.css.ts', ['/img/*']],
    ['functions/[[path]].js', []],
    ['functions/_middleware.ts', []],
  ])('once there is a %s, the function is skipped only for %j', async (name, exclusions) => {
    const folder = project(ASSETS)
    await folder.build('cloudflare-pages')
    expect(exclusionsOf(folder)).toContain('/*.png')
    folder.write(name, 'own')
    await folder.build('cloudflare-pages')
    expect(exclusionsOf(folder)).toEqual(exclusions)
  })

  test("the user's _routes.json stays", async () => {
    const folder = project({ 'dist/_routes.json': '{"exclude":["/own"]}' })
    await folder.build('cloudflare-pages')
    expect(exclusionsOf(folder)).toEqual(['/own'])
  })
})

describe('limits', () => {
  const FOLDERS = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`dist/p${at}/index.html`, page(`Page ${at}`)]),
  )

  test('the copies under short names go first, and then the build stops with the way out', async () => {
    const folder = project(FOLDERS)
    const build = (maxFiles) => folder.build('cloudflare-pages', '--max-files', maxFiles)
    expect([(await build('200')).code, folder.has('dist/p1.md')]).toEqual([0, true])
    expect([(await build('90')).code, folder.has('dist/p1.md'), folder.has('dist/p1/index.md')]).toEqual([
      0,
      false,
      true,
    ])
    expect(await build('60')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/has \d+ files.*takes 60: .*--exclude.*--max-files 100000/),
    })
  })

  test('a file that is too large stops the build, unless .assetsignore may leave it out', async () => {
    const folder = project({ 'dist/film.mp4': '' })
    truncateSync(folder.at('dist/film.mp4'), 25 * 2 ** 20 + 1)
    const message = expect.stringContaining('dist/film.mp4 is over the 25 MiB')
    expect(await folder.build('cloudflare-workers')).toMatchObject({ code: 2, stderr: message })
    folder.write('dist/.assetsignore', '*.mp4')
    expect(await folder.build('cloudflare-workers')).toMatchObject({ code: 0, stdout: message })
  })
})
