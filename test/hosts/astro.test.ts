import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { expectSnippets } from '../conformance/snippets.ts'
import { conformance } from '../conformance/suite.ts'
import { builtShop, expectBuiltBlog, shopInDevelopment, TYPE_CHECK } from './support/prerendering.ts'
import { installProject } from './support/project.ts'

let project: Awaited<ReturnType<typeof installProject>>
beforeAll(async () => {
  project = await installProject('test/hosts/astro')
})

test('the docs show what is run here', () => {
  expectSnippets('docs/vite-astro-sveltekit.md', 'Astro', 'test/hosts/astro/astro.config.mjs')
})

test("Astro's types accept the integration", async () => {
  expect(await project.run(TYPE_CHECK)).toBe('')
})

conformance('Astro on its Node adapter', {
  async start() {
    await project.run(['astro', 'build'])
    return project.start(['node', 'dist/server/entry.mjs'])
  },
})

describe('a site with prerendered pages and a server', () => {
  const { get } = builtShop(async () => {
    await project.run(['astro', 'build', '--root', 'shop'])
    return project.start(['node', 'shop/dist/server/entry.mjs'])
  })

  test('functions in the config module reach the server and the build', async () => {
    expect((await get('/stock.md')).text).toMatch(/Read at \/stock\n$/)
    expect((await get('/about/index.md')).text).toMatch(/Read at \/about\/\n$/)
  })
})

describe('astro dev', () => {
  shopInDevelopment(() => project.start(['astro', 'dev', '--root', 'shop', '--host', '127.0.0.1', '--port', '{port}']))
})

test('a static site gets its .md and index files', async () => {
  expect(await project.run(['astro', 'build', '--root', 'blog'])).toContain('2 converted')
  expectBuiltBlog(join(project.path, 'blog/dist'), 'posts/first/index')
})

test.each([
  ['agentlane({ onVisit() {} })', '', 'onVisit: a function cannot pass'],
  ['agentlane({ config: "gone.js" })', '', 'config: "gone.js" is not a file'],
  ['agentlane({ selects: "main" })', '', 'selects: no such option'],
  ['agentlane()', 'edgeMiddleware: true', 'edgeMiddleware: the server would render'],
])('%s with adapter features {%s} stops the build', async (integration, features, message) => {
  const adapter = `{ name: 'other', serverEntrypoint: '@astrojs/node/server.js', supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' }, adapterFeatures: { ${features} } }`
  project.write(
    'refused.config.mjs',
    `import { agentlane } from 'agentlane/astro'
    const adapter = { name: 'other', hooks: { 'astro:config:done': ({ setAdapter }) => setAdapter(${adapter}) } }
    export default { output: 'server', outDir: 'refused', adapter, integrations: [${integration}] }`,
  )
  await expect(project.run(['astro', 'build', '--config', 'refused.config.mjs'])).rejects.toThrow(message)
})
