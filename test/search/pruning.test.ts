// A search skips the pages that cannot reach its results. That must never change the results.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { IndexReader } from '../../src/search/query/index-reader.ts'
import { lookUp } from '../../src/search/query/look-up.ts'
import { rank } from '../../src/search/query/rank.ts'
import { scopeOf } from '../../src/search/query/scope.ts'
import { filler, page, partsOf, pathsOf, searcher } from './site.ts'

const PAGES = 40
const word = fc.constantFrom('cache', 'caches', 'timeout', 'key', 'rotate', 'max_age', 'Map.get', 'the', 'proxy', 'log')
const words = (maxLength) => fc.array(word, { minLength: 1, maxLength }).map((list) => list.join(' '))
const link = fc.tuple(words(2), fc.nat(3), fc.nat(2)).map(([text, to, part]) => `[${text}](/${to}#s${part})`)
const section = fc.record({ title: words(2), text: words(5), length: fc.nat(60), link })
const anyPage = fc.record({
  title: words(2),
  sections: fc.array(section, { maxLength: 3 }),
  secondary: fc.constantFrom(false, false, false, true),
})

function pageOf({ title, sections, secondary }, number) {
  const parts = sections.map(
    (each, at) => `## ${each.title} {#s${at}}\n\n${each.text} ${filler(3 * number + at, each.length)} ${each.link}`,
  )
  return page(`/${number}`, [`# ${title}`, ...parts].join('\n\n'), { secondary })
}

test('the best few passages are the first of a ranking that scores every page', async () => {
  const sites = fc.array(anyPage, { minLength: PAGES, maxLength: PAGES })
  await fc.assert(
    fc.asyncProperty(sites, fc.array(words(4), { minLength: 20, maxLength: 20 }), async (site, queries) => {
      const parts = await partsOf(site.map(pageOf))
      const index = await IndexReader.open(async (name) => parts.get(name))
      expect(index.linkedPassages.mostLinks.some(Boolean)).toBe(true)
      for (const text of queries) {
        const scope = await scopeOf({ words: text, limit: 5 }, index)
        const query = await lookUp(text, scope, index, new Map())
        const all = rank(query, index, scope, Number.POSITIVE_INFINITY)
        for (const count of [1, 3, 10]) expect(rank(query, index, scope, count)).toEqual(all.slice(0, count))
      }
    }),
    { seed: 13, numRuns: 10, endOnFailure: true },
  )
})

test('of many pages with the same score, the first in order of path are shown', async () => {
  const pages = Array.from({ length: 60 }, (_, at) => page(`/${at + 10}`, `# Page\n\nA cache. ${filler(at + 10, 8)}`))
  expect(pathsOf(await searcher(pages)('cache', { limit: 3 }))).toEqual(['/10', '/11', '/12'])
})
