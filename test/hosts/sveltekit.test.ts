import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { MARKDOWN } from '../support/http.ts'
import { builtShop, expectBuiltBlog, shopInDevelopment, TYPE_CHECK } from './support/prerendering.ts'
import { installProject } from './support/project.ts'

let project: Awaited<ReturnType<typeof installProject>>
beforeAll(async () => {
  project = await installProject('test/hosts/sveltekit')
})

/** SvelteKit takes the working folder for its root. */
const inFolder = (folder, command) => ['sh', '-c', `cd ${folder} && exec ${command}`]
/** Unless it is told its origin, the Node adapter takes the Host header and assumes HTTPS. */
const overHttp = (entry) => ['env', 'ORIGIN=http://127.0.0.1:{port}', 'node', entry]

test('the docs show what is run here', () => {
  const files = ['src/hooks.server.js', 'shop/vite.config.js'].map((file) => `test/hosts/sveltekit/${file}`)
  expectSnippets('docs/vite-astro-sveltekit.md', 'SvelteKit', ...files)
})

test("SvelteKit's and Vite's types accept the hook and the plugin", async () => {
  expect(await project.run(TYPE_CHECK)).toBe('')
})

conformance('SvelteKit on its Node adapter', {
  async start() {
    await project.run(['vite', 'build'])
    return project.start(overHttp('build/index.js'))
  },
})

describe('a site with prerendered pages and a server', () => {
  const { get, output } = builtShop(async () => {
    await project.run(inFolder('shop', 'vite build'))
    return project.start(['node', 'shop/build/index.js'], { env: { PROTOCOL_HEADER: 'x-forwarded-proto' } })
  })

  test('a later hook answers a path that has no route', async () => {
    const [named, negotiated] = [await get('/old.md'), await get('/old', MARKDOWN)]
    expect([named.status, named.headers.location]).toEqual([301, '/shop/stock.md'])
    expect([negotiated.status, negotiated.headers.location]).toEqual([301, '/shop/stock'])
  })

  test("a .md URL works after the slash that trailingSlash: 'always' adds", async () => {
    expect((await get('/items/tea.md')).headers.location).toBe('/shop/items/tea.md/')
    expectMarkdown(await get('/items/tea.md/'), 'Item')
    expectMarkdown(await get('/items/tea/index.md/'), 'Item')
    expect((await get('/items/milk.md/')).status).toBe(404)
  })

  test("client navigation gets its data, whoever's browser it is", async () => {
    const response = await get('/stock/__data.json', MARKDOWN)
    expect([response.status, JSON.parse(response.text).type]).toEqual([200, 'data'])
  })

  test('looking for a real .md file logs no 404', () => {
    expect(output()).not.toMatch(/\.md|\.txt|\.xml/)
  })
})

describe('vite dev', () => {
  shopInDevelopment(() => project.start(inFolder('shop', 'vite dev --host 127.0.0.1 --port {port}')))
})

test('a static site gets its .md and index files', async () => {
  expect(await project.run(inFolder('blog', 'vite build'))).toContain('2 converted')
  expectBuiltBlog(join(project.path, 'blog/build'), 'posts/first')
})
