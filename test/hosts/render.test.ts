// `--render` in Chromium, on a Vite and React app with a router.
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import express from 'express'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { program } from './support/programs.ts'
import { installProject } from './support/project.ts'

const BASE = ['--base-url', 'https://loom.test']
const scratch = makeFolder()
const env = { XDG_CACHE_HOME: join(scratch.path, 'cache') }
const requests = []
let project: Awaited<ReturnType<typeof installProject>>
let server: ReturnType<ReturnType<typeof express>['listen']>
let url = ''

beforeAll(async () => {
  program('chromium')
  project = await installProject('test/hosts/react-app')
  await project.run(['vite', 'build'])
  await project.run(['vite', 'build', '--outDir', 'hash'], { VITE_ROUTER: 'hash' })
  const dist = join(project.path, 'dist')
  server = express()
    .use((req, _, next) => {
      requests.push(`${req.method} ${req.url} ${req.headers['x-member'] ?? ''}`.trim())
      next()
    })
    .use(express.static(dist))
    .use((req, res) => (/\.\w+$/.test(req.path) ? res.sendStatus(404) : res.sendFile('index.html', { root: dist })))
    .listen(0, '127.0.0.1')
  await once(server, 'listening')
  url = `http://127.0.0.1:${server.address().port}`
})
afterAll(() => {
  server?.close()
  scratch.remove()
})

test.each(['dist', 'hash'])('build draws each route of %s, and waits for its content', async (folder) => {
  const out = join(scratch.path, folder)
  const { code, stderr } = await runCli(['build', join(project.path, folder), ...BASE, '--out', out, '--render'])
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  const read = (name) => readFileSync(join(out, name), 'utf8')
  expect(
    readdirSync(out, { recursive: true })
      .filter((name) => name.endsWith('.md') && !name.startsWith('.'))
      .sort(),
  ).toEqual(['guide/warp.md', 'guide/weft.md', 'index.md', 'sitemap.md'])
  expect(read('guide/warp.md')).toContain('# Warp\n\nWind the warp under even tension.')
  expect(read('guide/weft.md')).toContain('Throw the shuttle')
  expect(read('index.md')).toContain('[the warp](https://loom.test/guide/warp.md)')
  expect(read('llms.txt')).toMatch(/\[Warp\][\s\S]*\[Weft\]/)
})

test('a running app is only read, and a server with its stored index gives the text for the shell', async () => {
  const out = join(scratch.path, 'index')
  expect(await runCli(['index', url, '--out', out, '--render'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Pages: 3 '),
  })
  expect(requests.filter((request) => /^POST|pressed|sign-out/.test(request))).toEqual([])
  const proxy = await serveCli(url, ['--index', out])
  try {
    const get = async (path, accept = '*/*') => (await fetch(proxy.url + path, { headers: { accept } })).text()
    expect(await get('/guide/warp', 'text/markdown')).toContain('under even tension')
    expect(await get('/guide/weft.md')).toContain('Throw the shuttle')
    expect(await get('/.well-known/search?q=shuttle')).toContain('through the shed')
    expect(await get('/unknown', 'text/markdown')).toContain('rendered in the browser')
  } finally {
    await proxy.close()
  }
})

test('search draws pages only with the flag, and names it otherwise', async () => {
  const without = await runCli(['search', url, 'shuttle'], { env })
  expect(without.stderr).toMatch(/1 page is an empty shell.*--render/)
  requests.length = 0
  const { stdout } = await runCli(['search', url, 'shuttle', '--render', '--header', 'X-Member: ada'], { env })
  expect(stdout).toContain('through the shed')
  expect(requests).toContain('GET /warp.json ada')
})

test('convert draws a URL and a file', async () => {
  expect((await runCli(['convert', `${url}/guide/weft`, '--render'])).stdout).toBe(
    '# Weft\n\nThrow the shuttle through the shed.\n',
  )
  expect((await runCli(['convert', join(project.path, 'dist/index.html'), '--render'])).stdout).toContain(
    'Loom weaves cloth.',
  )
})

test('a script that never ends costs its own page', async () => {
  const shell = (script) => `<!doctype html><title>Loom</title><div id="root"></div><script>${script}</script>`
  const site = makeFolder({
    'index.html': shell('root.innerHTML = "<h1>Loom</h1><p>It weaves.</p>"'),
    'stuck.html': shell('for (;;);'),
  })
  const { code, stderr } = await runCli(['build', site.path, ...BASE, '--render'])
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: expect.stringMatching(/stuck\.html.*drew no content within 20 s/),
  })
  expect(readFileSync(join(site.path, 'index.md'), 'utf8')).toContain('It weaves.')
  expect(existsSync(join(site.path, 'stuck.md'))).toBe(false)
  site.remove()
})

test('without the package or a browser, it says what to install', async () => {
  await expect(project.run(['agentlane', 'build', 'dist', ...BASE, '--render'])).rejects.toThrow(
    'npm install --save-dev playwright-core',
  )
  const bare = { PATH: '', PLAYWRIGHT_BROWSERS_PATH: scratch.path }
  const { code, stderr } = await runCli(['build', join(project.path, 'dist'), ...BASE, '--render'], { env: bare })
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('install Chrome or Chromium') })
})
