import { expect, test } from 'vitest'
import { folderIndexFiles, pagesByFolder } from '../../src/site/formats/llms-folder.ts'

const SITE = { root: 'https://kiln.example', searchUrl: 'https://kiln.example/.well-known/search?q=' }
const entry = (path, more = {}) => ({ path, link: path, ...more })

function filesOf(entries, folder) {
  const index = { siteName: 'Kiln', entries }
  return folderIndexFiles(index, SITE, folder, pagesByFolder(index).get(decodeURI(folder)))
}

test('a folder has its own page and all below it, and a lone page is no folder', () => {
  const paths = ['/', '/guide.html', '/guide/a/', '/guide/b/c?next=/x/y', '/guides/index.html', '/caf%C3%A9/a']
  const folders = pagesByFolder({ entries: paths.map((path) => entry(path)) })
  expect([...folders].map(([folder, pages]) => [folder, pages.map(({ path }) => path)])).toEqual([
    ['/guide', paths.slice(1, 4)],
    ['/guide/b', [paths[3]]],
    ['/café', [paths[5]]],
  ])
})

test("a folder's index is named for its own page, and its search stays in the folder", () => {
  const entries = [entry('/a&b/', { title: 'Guide', description: 'How to fire.' }), entry('/a&b/lid'), entry('/mugs')]
  expect(filesOf(entries, '/a&b').get('/a&b/llms.txt')).toBe(`# Kiln: Guide

> How to fire.

Search: \`https://kiln.example/.well-known/search?path=/a%26b/&q=<words>\`
Index of the whole site: \`https://kiln.example/llms.txt\`

## Pages

- [Guide](https://kiln.example/a&b/): How to fire.
- [Lid](https://kiln.example/a&b/lid)
`)
})

test("a translation's folder lists each of its pages", () => {
  const german = { optional: 'German (de)', secondary: true }
  const text = filesOf([entry('/a'), entry('/de/a', german), entry('/de/b', german)], '/de').get('/de/llms.txt')
  expect(text).toMatch(/## Pages\n\n- \[A\].*\n- \[B\].*\n$/)
})

test("a large folder's index is split inside the folder, and loses no page", () => {
  const entries = Array.from({ length: 2000 }, (_, at) => entry(`/api/page-${at}`))
  const files = filesOf(entries, '/api')
  expect([...files.keys()].slice(0, 3)).toEqual(['/api/llms.txt', '/api/llms-1.txt', '/api/llms-2.txt'])
  expect(files.get('/api/llms.txt')).toContain('(https://kiln.example/api/llms-2.txt)')
  expect(Math.max(...[...files.values()].map(({ length }) => length))).toBeLessThan(50_000)
  expect(new Set([...files.values()].join('').match(/api\/page-\d+/g)).size).toBe(2000)
})
