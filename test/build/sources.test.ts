// What `build` and `index` make of Markdown files, OpenAPI descriptions and empty shells.
import { once } from 'node:events'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort } from '../support/http.ts'

const OPENAPI = 'openapi: 3.0.0\ninfo: { title: Loom API }\npaths: { /bolts: { get: { operationId: listBolts } } }\n'
const shell = (body) => `<!doctype html><title>Loom</title>${body}<script src="/app.js"></script>`

function folderOf(files) {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  return {
    path,
    read: (name) => readFileSync(join(path, name), 'utf8'),
    has: (name) => existsSync(join(path, name)),
    build: (...flags) => runCli(['build', path, '--base-url', 'https://loom.test/docs', ...flags]),
  }
}

const DOCS = {
  'README.md': '# Loom\n\nRead [the warp](warp.md).<!-- note -->\n',
  'warp.md': '# Warp\n\nSee [the weft](weft.mdx).<!-- note -->\n',
  'weft.mdx': '# Weft\n\n<Note>Throw it.</Note>\n',
}

test("in place, the owner's Markdown stays as it is, and a second build changes nothing", async () => {
  const folder = folderOf(DOCS)
  expect(await folder.build()).toMatchObject({ code: 0, stderr: '' })
  for (const [name, text] of Object.entries(DOCS)) expect(folder.read(name)).toBe(text)
  expect(folder.read('index.md')).toContain('[the warp](https://loom.test/docs/warp.md).\n')
  expect(folder.read('weft.md')).toContain('Throw it.')
  expect((await folder.build()).stdout).toMatch(/Files: +\d+ unchanged\n/)
  rmSync(join(folder.path, 'weft.mdx'))
  await folder.build()
  expect(folder.has('weft.md')).toBe(false)
})

test('an output folder gets the tidied text, and is not read as pages though it is inside', async () => {
  const folder = folderOf(DOCS)
  for (const _ of [1, 2])
    expect(await folder.build('--out', join(folder.path, 'out'))).toMatchObject({ code: 0, stderr: '' })
  expect(folder.read('out/warp.md')).toContain('[the weft](https://loom.test/docs/weft.md).\n')
  expect(folder.read('out/sitemap.md').match(/\.md\)/g)).toHaveLength(3)
})

test("operations get files, the viewer gets the overview, and the viewer's HTML stays", async () => {
  const viewer = shell('<redoc spec-url="specs/v2.yaml"></redoc>')
  const folder = folderOf({
    'index.html': viewer,
    'specs/v2.yaml': OPENAPI,
    'old.yaml': OPENAPI,
    'v1/swagger.json': '{ "swagger": ',
  })
  const { code, stderr } = await folder.build('--openapi', 'old.yaml')
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: expect.stringMatching(/^warning: \/v1\/swagger\.json:\d+:\d+: .*\n$/),
  })
  expect(folder.read('index.md')).toContain('(https://loom.test/docs/specs/v2/listBolts.md)')
  expect(folder.read('specs/v2/listBolts.md')).toContain("curl 'https://loom.test/bolts'")
  expect(folder.read('llms.txt')).toContain('/old/listBolts.md')
  expect(folder.read('index.html')).toBe(viewer)
})

test('empty shells are counted in a warning that names --render', async () => {
  const folder = folderOf({ 'index.html': shell('<div id="root"></div>'), 'app.html': shell('<div id="root"></div>') })
  expect((await folder.build()).stderr).toMatch(/^warning: 2 pages are empty shells.*--render.*\n$/)
})

test('an update keeps the operations of a description that gives no answer, and drops those of one that is gone', async () => {
  let status = 200
  const server = createServer(({ url }, res) => {
    if (url === '/')
      res.writeHead(200, { 'content-type': 'text/html' }).end(shell('<redoc spec-url="/v2.yaml"></redoc>'))
    else res.writeHead(url === '/v2.yaml' ? status : 404).end(OPENAPI)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const args = ['index', `http://127.0.0.1:${server.address().port}`, '--out', folderOf({}).path]
  const pages = []
  for (status of [200, 500, 404]) pages.push(/Pages: (\d+)/.exec((await runCli(args)).stdout)?.[1])
  expect(pages).toEqual(['3', '3', '1'])
}, 60_000)

test('what a browser draws for a member is not stored, since strangers get the same shell', async () => {
  const { code, stderr } = await runCli([
    'index',
    `http://127.0.0.1:${await freePort()}`,
    '--out',
    folderOf({}).path,
    '--render',
    '--header',
    'Cookie: a=b',
  ])
  expect({ code, stderr }).toEqual({
    code: 2,
    stderr: expect.stringContaining('--render cannot be used with --header'),
  })
})
