import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { analysePage, SEARCH_FORMAT, SearchIndexBuilder } from '../../src/search/index.ts'
import { filler, madeUpWord, page, partsOf, pathsOf, searcher } from './site.ts'

const json = (value) => new TextEncoder().encode(JSON.stringify(value))
const SMALL = [
  page('/a', '# Caches\n\nA cache keeps [answers](/b#max-age).\n\n## `maxAge` {#max-age}\n\n--no-store 設定'),
  page('/b', '# Einstellungen\n\n## Alter {#max-age}\n\nDie Verbindungen. Настройки.', { language: 'de' }),
]

describe('a site of many pages', async () => {
  const pages = Array.from({ length: 1200 }, (_, at) =>
    page(`/${at % 3}/${at}`, `# Page\n\n${filler(at, 12)}\n\n${`## Common\n\nShared words ${at}.\n\n`.repeat(6)}`),
  )
  const parts = await partsOf(pages)

  test('has several parts of each kind, and every page is found in them', async () => {
    expect([...parts.keys()]).toEqual(expect.arrayContaining(['terms-7', 'paths-2', 'words-1']))
    expect([...parts.keys()].some((name) => name.startsWith('term-'))).toBe(true)
    const search = searcher(pages, parts)
    for (let at = 0; at < pages.length; at += 7) {
      expect(pathsOf(await search(madeUpWord(at * 1000 + 5), { path: `/${at % 3}` }))).toEqual([pages[at].path])
    }
  })

  test.each([
    ['many rare words', Array.from({ length: 500 }, (_, at) => madeUpWord(at * 1000)).join(' ')],
    ['many typos', Array.from({ length: 500 }, (_, at) => `${madeUpWord(at * 1000)}x`).join(' ')],
    ['common words', 'common shared words page '.repeat(100)],
    ['one long identifier', Array.from({ length: 500 }, (_, at) => madeUpWord(at * 1000)).join('.')],
    ['no spaces', String.fromCharCode(...Array.from({ length: 5000 }, (_, at) => 0x4e00 + at))],
  ])('a query of %s reads few parts and pages', async (_, words) => {
    const search = searcher(pages, parts)
    await search(words)
    expect(search.reads.parts).toBeLessThanOrEqual(28)
    expect(search.reads.pages).toBeLessThanOrEqual(10)
  })

  test('a repeated query reads no part', async () => {
    const search = searcher(pages, parts)
    const first = await search('shared words')
    const { parts: read } = search.reads
    expect(await search('shared words')).toEqual(first)
    expect(search.reads.parts).toBe(read)
  })
})

test('the bytes of the format stay as they are', async () => {
  const words =
    'Settings connections Verbindungen générées actualizaciones yedeklemeler Настройки ρυθμίσεις サーバー 백업을'
  const code = `\`\`\`js\n${'step(one)\n'.repeat(300)}\`\`\``
  const terms = '- `join(a)`\n\nJoins.\n\n- `--force`\n\n  Overwrites.\n\n- [A link](/a)'
  const term = (id, name, last = name) => {
    return { id, kind: 'definition', start: terms.indexOf(name), end: terms.indexOf(last) + last.length }
  }
  const pages = [
    ...SMALL,
    ...'en de nl sv da fr es pt it pl ru tr'.split(' ').map((language) => page(`/in/${language}`, words, { language })),
    page('/long', `# Long\n\n${filler(1, 150)}\n\n${filler(2, 400)}\n\n${code}\n\n${'| a | b |\n'.repeat(300)}`),
    page('/terms', terms, {
      anchors: [term('path.join', '- `join(a)`'), term('', '- `--force`', 'Overwrites.'), term('', '- [A link](/a)')],
    }),
  ]
  const hash = createHash('sha256')
  for (const [name, bytes] of await partsOf(pages)) hash.update(name).update(bytes)
  // Indexes that are already stored must keep giving results: see "Changing it" in src/search/format/README.md.
  expect([SEARCH_FORMAT, hash.digest('hex').slice(0, 16)]).toEqual([2, '7ade145cf3351084'])
})

test('an index of no pages, or of empty ones, can be searched', async () => {
  expect(await searcher([])('anything', { path: '/docs' })).toEqual([])
  expect(await searcher([page('/empty', '', { title: 'Empty' })])('empty')).toEqual([])
})

test('pages out of order are refused', async () => {
  const builder = new SearchIndexBuilder()
  const [a, b] = await Promise.all(SMALL.map(analysePage))
  builder.add(b)
  expect(() => builder.add(a)).toThrow('/a comes after /b')
})

test('a page that the reader withholds is not found', async () => {
  expect(pathsOf(await searcher(SMALL)('cache'))).toContain('/a')
  expect(await searcher([SMALL[1]], partsOf(SMALL))('cache')).toEqual([])
})

describe('a damaged index', async () => {
  const parts = await partsOf(SMALL)
  const manifest = JSON.parse(new TextDecoder().decode(parts.get('manifest')))

  test.each([
    ['manifest', undefined, 'the part manifest is missing'],
    ['manifest', new TextEncoder().encode('<!doctype html>'), 'the part manifest is not JSON'],
    ['manifest', json(null), 'lacks a field'],
    ['manifest', json({ ...manifest, groups: [null] }), 'lacks a field'],
    ['manifest', json({ ...manifest, pages: 1e9 }), 'the part pages ends too soon'],
    ['manifest', json({ format: 3 }), 'newer format 3; update agentlane'],
    ['paths-0', json(['/a']), 'does not list 2 pages'],
    ['maps-0', new Uint8Array([9]), 'ends too soon'],
    ['terms-0', new Uint8Array(64).fill(0xff), 'ends too soon'],
    ['terms-0', undefined, 'the part terms-0 is missing'],
  ])('with a bad %s gives an error (%#)', async (name, bytes, message) => {
    await expect(searcher(SMALL, new Map([...parts, [name, bytes]]))('cache', { path: '/a' })).rejects.toThrow(message)
  })

  test('works once the part is back', async () => {
    const later = new Map([...parts, ['pages', undefined]])
    const search = searcher(SMALL, later)
    await expect(search('cache')).rejects.toThrow('missing')
    later.set('pages', parts.get('pages'))
    expect((await search('cache'))[0].path).toBe('/a')
  })
})
