import { afterAll, expect, test } from 'vitest'
import { runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'

const folders = []
const folderOf = (files) => {
  folders.push(makeFolder(files))
  return folders.at(-1).path
}
afterAll(() => {
  for (const folder of folders) folder.remove()
})

const html = (body) => `<!doctype html><html><head><title>Loom</title></head><body>${body}</body></html>`
const DOCS = {
  'index.html': html('<div id="app"></div><script src="docsify.js"></script>'),
  'README.md':
    '# Loom\n\nLoom weaves cloth. Read [the warp](guide/warp.mdx#tension) and [the weft](/docs/guide/weft).\n',
  '_sidebar.md': '- Guide\n  - [Weft](guide/weft.md)\n  - [Warp](guide/warp.mdx)\n',
  'guide/warp.mdx':
    "---\ntitle: Warp\ndescription: Long threads.\n---\nimport Hint from './_hint.md'\n\n## Tension\n\n<Hint />\n",
  'guide/_hint.md': 'Turn the ratchet.\n',
  'guide/weft.md':
    '<h1 align="center">Loom</h1>\n\n## Weft\n\nGo [home](../README.md).\n\n<a id="pick"></a>\nA pick is one pass.\n\n## Shuttles\n',
  'guide/soon.md': '---\ndraft: true\n---\n# Unannounced\n',
  'node_modules/yarn/README.md': '# Dependency\n',
}

async function served(files, paths) {
  const server = await serveCli(folderOf(files), ['--base-url', 'https://loom.test'])
  try {
    return await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).text()))
  } finally {
    await server.close()
  }
}

test('the Markdown files are the pages, in the order of the sidebar, with their links resolved', async () => {
  const [index, full, section] = await served(DOCS, ['/llms.txt', '/llms-full.txt', '/guide/weft.md?section=pick'])
  expect(index).toMatch(
    /^# Loom\n[\s\S]*## Guide[\s\S]*\[Weft\][\s\S]*\[Warp\]\(https:\/\/loom.test\/guide\/warp.md\): Long threads/,
  )
  expect(full).toContain(
    '[the warp](https://loom.test/guide/warp.md#tension) and [the weft](https://loom.test/guide/weft.md)',
  )
  expect(full).toContain('[home](https://loom.test/index.md)')
  expect(full).toContain('Turn the ratchet.')
  expect(index + full).not.toMatch(/Unannounced|Dependency|_sidebar|_hint|rendered in the browser/)
  expect(section).toMatch(/A pick is one pass\.\n$/)
})

test('front matter gives the order where there is no sidebar', async () => {
  const at = (position, title) => `---\nsidebar_position: ${position}\n---\n# ${title}\n`
  const [index] = await served({ 'a.md': at(10, 'Last'), 'b.md': at(2, 'Middle'), 'c.md': at(1, 'First') }, [
    '/llms.txt',
  ])
  expect(index).toMatch(/\[First\][\s\S]*\[Middle\][\s\S]*\[Last\]/)
})

test("a stray Markdown file among HTML pages is no page, and a page's own has its links resolved", async () => {
  const files = {
    'index.html': html('<h1>Loom</h1><p>It weaves.</p>'),
    'guide/a.html': html('<h1>A</h1><p>Text.</p>'),
    'guide/a.md': '# A\n\n<!-- to do -->See [home](../index.md).\n',
    'NOTES.md': '# Stray\n',
  }
  const [full] = await served(files, ['/llms-full.txt'])
  expect(full).toContain('\nSee [home](https://loom.test/index.md).')
  expect(full).not.toContain('Stray')
})

test('search reads a folder of Markdown', async () => {
  const env = { XDG_CACHE_HOME: folderOf({}) }
  const { stdout } = await runCli(['search', folderOf(DOCS), 'ratchet', '--json'], { env })
  expect(JSON.parse(stdout).results.map(({ url }) => url)).toEqual([expect.stringMatching(/^\/guide\/warp\.md/)])
})
