// Text that is marked for one audience, in every output that an agent reads.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { BROWSER, MARKDOWN, send } from '../support/http.ts'
import { MCP_HEADERS, toolCall } from '../support/mcp.ts'
import { page } from '../support/site.ts'

const HTML = page(
  'Kiln',
  `<p data-llms-ignore>Click the teapot to fire the kiln.</p><p>Fire the kiln slowly. <span data-markdown-ignore>Hover the teapot.</span></p>
   <template data-agentlane-only><p>Pass the zebra flag.</p></template><p data-agentlane-only hidden>Expect a yak.</p>`,
)
const AUTHORED = `# Kiln

<div data-llms-ignore>

Click the teapot to fire the kiln.

</div>

Fire the kiln slowly. <span data-markdown-ignore>Hover the teapot.</span>

<template data-agentlane-only>

Pass the zebra flag.

</template>

<p data-agentlane-only hidden>Expect a yak.</p>
`

test.each([
  ['HTML', { 'site/index.html': HTML }],
  ['Markdown beside its page', { 'site/index.html': page('Kiln'), 'site/index.md': AUTHORED }],
  ['a folder of Markdown', { 'site/README.md': AUTHORED }],
])('in %s', async (kind, files) => {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  const { url, close } = await serveCli(join(path, 'site'))
  onTestFinished(close)
  const get = async (...request) => (await send(url, ...request)).text
  const call = (name, given) => get('/mcp', MCP_HEADERS, { method: 'POST', body: toolCall(name, given) })
  const written = async (...args) => {
    await runCli([...args, 'site', '--out', args[0]], { cwd: path, env: { HOME: path } })
    const names = readdirSync(join(path, args[0])).filter((name) => /\.(?:md|txt)$/.test(name))
    return names.map((name) => readFileSync(join(path, args[0], name), 'utf8')).join('')
  }
  const outputs = {
    page: await get('/', MARKDOWN),
    full: await get('/llms-full.txt'),
    search: await get('/.well-known/search?q=zebra'),
    mcpSearch: await call('search', { query: 'yak' }),
    mcpFetch: await call('fetch', { id: '/' }),
    bundle: await written('bundle'),
    ...(kind === 'HTML' && { build: await written('build', '--base-url', 'https://kiln.example') }),
  }
  for (const [name, text] of Object.entries(outputs)) {
    expect(text, name).toMatch(/Pass the zebra flag\..*Expect a yak\./s)
    expect(text, name).not.toMatch(/teapot|data-agentlane|<template/)
  }
  for (const list of ['/llms.txt', '/sitemap.md', '/.well-known/skills/kiln/SKILL.md'])
    expect(await get(list), list).toMatch(/^(?!.*teapot).*# Kiln/s)
  expect(JSON.parse(await get('/.well-known/search?q=teapot', { accept: 'application/json' })).results).toEqual([])
  if (kind === 'HTML') expect(await get('/', BROWSER)).toBe(HTML)
})
