import { expect, onTestFinished, test, vi } from 'vitest'
import { SourceFolder } from '../../src/node/folder/source-folder.ts'
import { folderOrigin } from '../../src/node/server/folder-origin.ts'
import { createLane } from '../../src/serve/lane.ts'
import { resolveSettings } from '../../src/serve/options/settings.ts'
import { THIS_THREAD } from '../../src/site/indexer/workers.ts'
import { serveCli } from '../support/cli.ts'
import { MARKDOWN, send } from '../support/http.ts'
import { BASE, page, site } from './site.ts'

test('serve gives a built folder what it gave before the build, and follows later changes', async () => {
  const folder = site({ 'index.html': page('Home'), 'a.html': page('A'), 'b.html': page('B'), 'b.md': '# By hand\n' })
  const { url, close } = await serveCli(folder.path, ['--quiet'])
  onTestFinished(close)
  const text = async (path) => (await send(url, path, MARKDOWN)).text
  const paths = ['/', '/a.html', '/a.md', '/a.md?section=a', '/b.md', '/llms.txt', '/llms-full.txt', '/sitemap.md']
  const before = await Promise.all(paths.map(text))

  await folder.build({ announce: true })
  expect(folder.read('a.md')).toContain(BASE)
  expect(await Promise.all(paths.map(text))).toEqual(before)
  expect((await send(url, '/.agentlane-manifest')).status).toBe(404)

  folder.write('a.html', page('Changed'))
  expect(await text('/a.md')).toContain('# Changed')
  folder.delete('a.html')
  expect((await send(url, '/a.md')).status).toBe(404)
  folder.write('index.md', '# Edited\n')
  expect(await text('/index.md')).toBe('# Edited\n')
})

test("serve starts from the build's index, and converts and analyses only what has changed since", async () => {
  const folder = site({
    'index.html': page('Home'),
    'a.html': page('A', '<p>A kiln.</p>'),
    'b.html': page('B'),
    'b.md': '# B\n',
  })
  await folder.build({ announce: true })
  const firstSearch = async () => {
    const workers = { read: vi.fn(THIS_THREAD.read), analyse: vi.fn(THIS_THREAD.analyse) }
    const { host } = folderOrigin(new SourceFolder(folder.path), resolveSettings(), expect.unreachable)
    const { handle } = createLane({}, { ...host, indexWorkers: workers })
    const found = await handle(
      new Request('http://site.test/.well-known/search?q=kiln'),
      () => new Response(null, { status: 404 }),
    )
    return [await found.text(), workers.read.mock.calls.map(([{ path }]) => path), workers.analyse.mock.calls.length]
  }
  expect(await firstSearch()).toEqual([expect.stringContaining('A kiln.'), [], 0])
  folder.write('a.html', page('A', '<p>Another kiln.</p>'))
  expect(await firstSearch()).toEqual([expect.stringContaining('Another kiln.'), ['/a.html'], 3])
  folder.write('llms-index/agentlane-index.json', '{')
  expect((await firstSearch())[1]).toHaveLength(3)
})
