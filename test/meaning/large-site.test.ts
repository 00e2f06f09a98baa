import { expect, test } from 'vitest'
import { MeaningSearch } from '../../src/meaning/query/meaning-search.ts'
import { VectorReader } from '../../src/meaning/query/vector-reader.ts'
import { embedSite, withKeys } from '../../src/meaning/vectors/embed-site.ts'
import { vectorFilesOf } from '../../src/meaning/vectors/files.ts'
import { testModel } from './model.ts'

const PAGES = 30_000
const TEXTS = ['Invoices are issued monthly.', 'Stir the bucket.']

/** Every thousandth page is about billing. All have four passages. */
async function largeSite(change = (keys) => keys) {
  const meaning = new MeaningSearch({ model: testModel({ dimensions: 384 }) }, { onError: expect.unreachable })
  const two = await withKeys({ paths: ['/a', '/b'], passages: async (page) => [{ headings: [], text: TEXTS[page] }] })
  const paths = Array.from({ length: PAGES }, (_, page) => `/page-${page}`)
  const keys = change(paths.map((_, page) => new Array(4).fill(two.keys[page % 1000 === 0 ? 0 : 1][0])))
  return { meaning, vectors: vectorFilesOf({ paths, keys }, await embedSite(two, meaning.embedder)) }
}

test('a query reads under 2 MB however often it ranks, and rates the pages that words found', async () => {
  const { meaning, vectors } = await largeSite()
  let bytes = 0
  const read = async (name) => {
    const file = await vectors.read(name)
    bytes += file.length
    return file
  }
  const signal = await meaning.signalFor('payment receipt', new VectorReader({ ...vectors, read }))
  const boostsFor = (pages) =>
    signal.boosts({ best: pages.map((page) => ({ page, passage: 0 })), confidence: 0, isInScope: () => true })
  const spread = (first) => Array.from({ length: 100 }, (_, at) => first + 297 * at)
  const boosts = await boostsFor([28_500, 29_000, ...spread(1)])
  const boostOf = (wanted) => boosts.find(({ page }) => page === wanted).boost
  expect(boostOf(29_000)).toBeGreaterThan(boostOf(28_500))
  await boostsFor(spread(150))
  expect(vectors.manifest.files.reduce((sum, file) => sum + file[2], 0)).toBeGreaterThan(10e6)
  expect(bytes).toBeLessThan(2e6)
})

test('a page that gains a passage changes few files', async () => {
  const sizes = ({ vectors }) => vectors.manifest.files.map(([, pages, bytes]) => `${pages} ${bytes}`)
  const before = sizes(await largeSite())
  const after = sizes(await largeSite((keys) => keys.with(5, [...keys[5], keys[5][0]])))
  expect(after.slice(5 - before.length)).toEqual(before.slice(5))
  expect(after).not.toEqual(before)
})
