import { expect, onTestFinished, test } from 'vitest'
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
