// What `search` reads of a running site that has Markdown of its own.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'

const cache = makeFolder()
afterAll(cache.remove)
const html = (body, head = '') =>
  `<!doctype html><html><head><title>Loom</title>${head}</head><body>${body}</body></html>`

/** The best result for each query, with its URL as a path. */
async function best(files, queries, root = '') {
  const server = createServer(({ url }, res) => {
    res.writeHead(url in files ? 200 : 404, { 'content-type': /\.(?:md|txt)$/.test(url) ? 'text/plain' : 'text/html' })
    res.end(files[url])
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const found = []
  for (const query of queries) {
    const { stdout } = await runCli(['search', origin + root, query, '--json'], { env: { XDG_CACHE_HOME: cache.path } })
    const [first] = JSON.parse(stdout).results
    found.push(first && `${first.url.replace(origin, '').replace(/[?#].*/, '')} ${first.text.split('\n').at(-1)}`)
  }
  server.close()
  return found
}

test("a page's declared Markdown, and the files and pages of llms.txt", async () => {
  const files = {
    '/': html(
      '<h1>Loom</h1><p>Widgets draw the sizes.</p>',
      '<link href="/home.md" rel="alternate" type="text/markdown">',
    ),
    '/home.md': '# Loom\n\nThe reed has twelve dents.\n',
    '/llms.txt': '# Loom\n\n## Guides\n\n- [Warp](/warp.md)\n- [Weft](weft)\n- [Else](https://other.test/a.md)\n',
    '/warp.md': '# Warp\n\nWind the beam.\n',
    '/weft': html('<h1>Weft</h1><p>Throw the shuttle.</p>'),
  }
  expect(await best(files, ['dents', 'beam', 'shuttle'])).toEqual([
    '/home.md The reed has twelve dents.',
    '/warp.md Wind the beam.',
    '/weft Throw the shuttle.',
  ])
})

test("Docsify's files, through its sidebar and their links", async () => {
  const files = {
    '/docs/': html('<div id="app"></div><script>window.$docsify = { loadSidebar: true }</script>'),
    '/docs/README.md': '# Loom\n\nIt weaves cloth.\n',
    '/docs/_sidebar.md': '- [Home](/)\n- [Warp](guide/warp)\n',
    '/docs/guide/warp.md': '# Warp\n\nSee [more](guide/weft.md).\n\nWind the beam.\n',
    '/docs/guide/weft.md': '# Weft\n\nThrow the shuttle.\n',
  }
  expect(await best(files, ['cloth', 'beam', 'shuttle'], '/docs/')).toEqual([
    '/docs/README.md It weaves cloth.',
    '/docs/guide/warp.md Wind the beam.',
    '/docs/guide/weft.md Throw the shuttle.',
  ])
})

test("a description's URL, or a viewer below it, is a source whose results link to the description", async () => {
  const files = {
    '/docs/': html('<redoc spec-url="/openapi.yaml"></redoc><script src="redoc.js"></script>'),
    '/openapi.yaml':
      'openapi: 3.0.0\npaths: { /bolts: { get: { responses: { 409: { description: Jammed shuttle } } } } }',
  }
  for (const root of ['/openapi.yaml', '/docs/'])
    expect(await best(files, ['jammed'], root)).toEqual([expect.stringMatching(/\/openapi\.yaml .*Jammed shuttle/)])
})
