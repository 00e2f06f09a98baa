import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { expectMarkdown } from '../conformance/expectations.ts'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { pathWithNode24 } from './support/node24.ts'
import { builtShop, expectBuiltBlog, shopInDevelopment, shopWithOptions, TYPE_CHECK } from './support/prerendering.ts'
import { installProject } from './support/project.ts'
import { withOptions } from './support/with-options.ts'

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

const VERSION_3 = {
  '@sveltejs/adapter-node': '6.0.6',
  '@sveltejs/adapter-static': '4.0.1',
  '@sveltejs/kit': '3.5.3',
  '@sveltejs/vite-plugin-svelte': '7.4.0',
  vite: '8.4.6',
}

/** Version 3 takes its configuration in vite.config.js, and has renamed `$app/environment`. */
async function installVersion3() {
  const options = { name: 'sveltekit-3', dependencies: VERSION_3, env: { PATH: pathWithNode24() } }
  const latest = await installProject('test/hosts/sveltekit', options)
  const edit = (file, change) => latest.write(file, change(readFileSync(join(latest.path, file), 'utf8')))
  for (const folder of ['.', 'shop']) {
    renameSync(join(latest.path, folder, 'svelte.config.js'), join(latest.path, folder, 'kit.js'))
    edit(
      `${folder}/vite.config.js`,
      (text) => `import own from './kit.js'\n${text.replace('sveltekit()', 'sveltekit(own.kit)')}`,
    )
  }
  edit('shop/src/hooks.server.js', (text) => text.replace('$app/environment', '$app/env'))
  return latest
}

async function startSite({ run, start }) {
  await run(['vite', 'build'])
  return start(overHttp('build/index.js'))
}

async function startShop({ run, start }, env = {}) {
  await run(inFolder('shop', 'vite build'), env)
  return start(['node', 'shop/build/index.js'], { env: { PROTOCOL_HEADER: 'x-forwarded-proto', ...env } })
}

/** Builds the site again, with options.mjs given to its hook. */
function siteWithOptions(installed) {
  beforeAll(async () => {
    const { path, write, run } = installed()
    const hooks = readFileSync(join(path, 'src/hooks.server.js'), 'utf8')
    write(
      'src/hooks.server.js',
      `import options from '../options.mjs'\n${hooks.replace('agentlane()', 'agentlane(options)')}`,
    )
    await run(['vite', 'build'])
  })
  withOptions((env) => installed().start(overHttp('build/index.js'), { env }))
}

conformance('SvelteKit 2 on its Node adapter', { start: () => startSite(project) })

describe('SvelteKit 2', () => siteWithOptions(() => project))

describe('SvelteKit 3', () => {
  let latest: typeof project
  beforeAll(async () => {
    latest = await installVersion3()
  })
  conformance('on its Node adapter', { start: () => startSite(latest) })
  describe('built', () => siteWithOptions(() => latest))
  describe('with prerendered pages', () => void builtShop(() => startShop(latest)))
})

describe('a site with prerendered pages and a server', () => {
  const { get, output } = builtShop(() => startShop(project))

  test('a hook before agentlane runs once for a negotiated request, and its cookie arrives', async () => {
    const { headers } = await get('/stock?count=1', MARKDOWN)
    expect(headers['set-cookie']).toContainEqual(expect.stringMatching(/^runs=1;/))
    expect((await get('/stock?count=1', BROWSER)).headers['set-cookie']).toContainEqual(
      expect.stringMatching(/^runs=2;/),
    )
  })

  test("a later hook's error() keeps its status and page", async () => {
    for (const headers of [BROWSER, MARKDOWN]) {
      const { status, text } = await get('/closed', headers)
      expect([status, text]).toEqual([403, expect.stringContaining('Closed today')])
    }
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

test.each([
  ['copies requests', 'x-copy', 'handleFetch must pass on the request that it is given'],
  // A later SvelteKit could do the same.
  ["loads a request's URL", 'x-by-url', 'Use SvelteKit 2 or 3'],
])('a handleFetch that %s gets an error that says so', async (_, header, message) => {
  const server = await project.start(['node', 'shop/build/index.js'])
  onTestFinished(server.close)
  expect((await send(server.url, '/shop/stock.md', { [header]: '1' })).status).toBe(500)
  await vi.waitFor(() => expect(server.output()).toContain(message))
})

test('an option that the hook has and the plugin lacks is named', async () => {
  const env = { OPTIONS: JSON.stringify({ copyButton: true, comments: false }) }
  const server = await project.start(['node', 'shop/build/index.js'], { env })
  onTestFinished(server.close)
  await vi.waitFor(() => expect(server.output()).toContain('onError: copyButton: no effect on prerendered files'))
})

describe('prerendered pages with options', () => {
  shopWithOptions((env) => startShop(project, env), 'shop/build/client/shop/llms-index')
})

describe('vite dev', () => {
  shopInDevelopment(() => project.start(inFolder('shop', 'vite dev --host 127.0.0.1 --port {port}')))
})

test('a static site gets its .md and index files', async () => {
  expect(await project.run(inFolder('blog', 'vite build'))).toContain('2 converted')
  expectBuiltBlog(join(project.path, 'blog/build'), 'posts/first')
})
