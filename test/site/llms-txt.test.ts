import { expect, test } from 'vitest'
import { llmsTxtFiles } from '../../src/site/formats/llms-txt.ts'
import { sitemapMarkdown } from '../../src/site/formats/sitemap-md.ts'

const SITE = { root: 'https://site.test' }
const entry = (path, more = {}) => ({ path, link: `${path}.md`, title: path.slice(1), ...more })
const old = { optional: 'Version 1.0', secondary: true }
const INDEX = {
  siteName: 'Kiln',
  description: 'For kilns.',
  fullBytes: 1_234_567,
  entries: [
    entry('/home'),
    entry('/b', { groups: ['Guide'], description: 'Second.' }),
    entry('/a', { groups: ['Guide'] }),
    entry('/c', { groups: ['Optional'] }),
    entry('/license'),
    entry('/changelog', { optional: 'Release notes' }),
    entry('/1.0/b', old),
    entry('/1.0/a', old),
  ],
}
const body = (text) =>
  text
    .slice(text.indexOf('## '))
    .replace(/\(https:.*?\)/g, '')
    .split(/\n+/)
    .join(' ')
    .trim()

test("a small site's file", () => {
  expect([...llmsTxtFiles(INDEX, { ...SITE, searchUrl: `${SITE.root}/.well-known/search?q=` })]).toEqual([
    [
      '/llms.txt',
      `# Kiln

> For kilns.

Search: \`https://site.test/.well-known/search?q=<words>\`
Site map of 8 pages: \`https://site.test/sitemap.md\`
Full text (1.2 MB): \`https://site.test/llms-full.txt\`

## Pages

- [home](https://site.test/home.md)

## Guide

- [b](https://site.test/b.md): Second.
- [a](https://site.test/a.md)

## Optional pages

- [c](https://site.test/c.md)

## Other pages

- [license](https://site.test/license.md)

## Optional

- [changelog](https://site.test/changelog.md)
- [Version 1.0](https://site.test/1.0/b.md): 2 pages
`,
    ],
  ])
  expect(llmsTxtFiles(INDEX, SITE).get('/llms.txt')).not.toContain('Search')
})

test("site.groups come first, in the order of their patterns, and overrule the index's sections", () => {
  const groups = [
    { title: 'Legal', paths: ['/license/'], optional: true },
    { title: 'Start', paths: ['/changelog', '/1.0/*', '/a'] },
    { title: 'Taken', paths: ['/a', '/missing'] },
  ]
  expect(body(llmsTxtFiles(INDEX, { ...SITE, groups }).get('/llms.txt'))).toBe(
    '## Start - [changelog] - [1.0/b] - [1.0/a] - [a] ## Other pages - [home] ## Guide - [b]: Second. ## Optional pages - [c] ## Optional - [license]',
  )
})

test('groups in a section get their own headings, and equal titles their group', () => {
  const entries = [['A'], ['A'], ['B', 'X'], ['B', 'Y']].map((groups, at) =>
    entry(`/${at}`, { groups: ['API', ...groups], ...(at > 1 && { title: 'Overview' }) }),
  )
  expect(body(llmsTxtFiles({ entries }, SITE).get('/llms.txt'))).toBe(
    '## API: A - [0] - [1] ## API: B - [X: Overview] - [Y: Overview]',
  )
})

test("a large site's first file has each section's first page, and says what each further file covers", () => {
  const many = (name, length, more) =>
    Array.from({ length }, (_, at) => entry(`/${name}${at}`, { description: 'Words. '.repeat(20), ...more }))
  const entries = [
    entry('/start', { groups: ['Guide'] }),
    ...['Text', 'Files', 'Network'].flatMap((name) => many(name, 100, { groups: ['Library', name] })),
    ...many('call', 200, { groups: ['Calls'] }),
    ...many('release', 20, { optional: 'Release notes' }),
    ...many('old', 500, old),
  ]
  const files = llmsTxtFiles({ siteName: 'Kiln', entries }, SITE)
  expect(
    body(files.get('/llms.txt'))
      .replace(/: (?:Words\. )+/g, ' ')
      .split(/ (?=- |## )/),
  ).toEqual([
    '## Guide',
    '- [start]',
    '## Library',
    '- [Text0]',
    '- [Index: Library (1 of 2)]: 200 pages: Text; Files',
    '- [Index: Library (2 of 2)]: 100 pages: Network, from "Network0" to "Network99"',
    '## Calls',
    '- [call0]',
    '- [Index: Calls]: 200 pages: from "call0" to "call199"',
    '## Optional',
    '- [Release notes]: 20 pages',
    '- [Version 1.0]: 500 pages',
    '- [Index: Optional pages]: 20 pages: Release notes, from "release0" to "release19"',
  ])
  expect(files.get('/llms-2.txt')).toMatch(/^# Kiln: Library \(2 of 2\)\n.*## Library: Network\n\n- \[Network0\]/s)
})

test("a chapter's number needs no escape", () => {
  expect(llmsTxtFiles({ entries: [entry('/a', { title: '1. Clay' })] }, SITE).get('/llms.txt')).toContain(
    '- [1. Clay](',
  )
})

test('sitemap.md lists other versions under their label', () => {
  expect(sitemapMarkdown(INDEX, SITE)).toMatch(/\[license\].*\n\n## Version 1\.0\n\n- 1\.0\n {2}- \[1\.0\/a\]/)
})

test('sitemap.md calls a page an overview only if others are below it', () => {
  const entries = ['/sdk/kilns/', '/sdk/kilns/gas/'].map((path) => entry(path, { title: 'A' }))
  expect(sitemapMarkdown({ entries }, SITE)).toMatch(/- SDK\n.*\(overview\)\n.*gas.*\(page\)\n$/)
})

test("a large section's first file lists the page that heads each of its groups", () => {
  const chapter = (name) =>
    [name, ...Array.from({ length: 200 }, (_, at) => `${name}${at}`)].map((title) => ({
      path: `/${title}`,
      link: `/${title}.md`,
      title,
      description: 'Words. '.repeat(20),
      groups: ['Library', name],
    }))
  const first = llmsTxtFiles({ entries: ['Text', 'Files'].flatMap(chapter) }, { root: '' }).get('/llms.txt')
  expect(first.match(/^- \[(?!Index)\w+/gm)).toEqual(['- [Text', '- [Files'])
})
