// What vectors cost, apart from the model: bytes in the index, time in a query, and bytes read on a large site.
import { createHash } from 'node:crypto'
import { MeaningSearch } from '../compiled/meaning/query/meaning-search.js'
import { VectorReader } from '../compiled/meaning/query/vector-reader.js'
import { embedSite, withKeys } from '../compiled/meaning/vectors/embed-site.js'
import { vectorFilesOf } from '../compiled/meaning/vectors/files.js'
import { analysePage, openSearchIndex, passagesOf, SearchIndexBuilder } from '../compiled/search/index.js'
import { manualPages, queriesOf } from './search/manual.mjs'

/** As many as MiniLM has. No model's codes are larger. */
const DIMENSIONS = 384
const LARGE_SITE = { pages: 100_000, passagesPerPage: 6 }

/** Stands in for a model: texts with the same words get similar vectors. */
function wordModel() {
  const known = new Map()
  const wordVector = (word) => createHash('shake256', { outputLength: DIMENSIONS }).update(word).digest()
  const embed = (text) => {
    const sum = new Float32Array(DIMENSIONS).fill(0.1)
    for (const word of text.toLowerCase().match(/\w{4,}/g) ?? []) {
      const bytes = known.get(word) ?? known.set(word, wordVector(word)).get(word)
      for (let at = 0; at < DIMENSIONS; at++) sum[at] += bytes[at] - 127.5
    }
    return sum
  }
  return { modelId: 'words', doEmbed: async ({ values }) => ({ embeddings: values.map(embed) }) }
}

const bytesOf = ({ manifest }) => manifest.files.reduce((sum, file) => sum + file[2], JSON.stringify(manifest).length)

async function cpuMsPerQuery(queries, search) {
  const start = process.cpuUsage()
  for (const words of queries) await search(words)
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1000 / queries.length
}

async function onManual(pages, meaning, vectors) {
  const builder = new SearchIndexBuilder()
  for (const page of pages) builder.add(await analysePage(page))
  const parts = new Map(builder.parts())
  const index = openSearchIndex(async (name) => parts.get(name))
  const byPath = new Map(pages.map((page) => [page.path, page]))
  const reader = new VectorReader(vectors)
  const byWords = (words, signal) => index.search({ words, limit: 5 }, async (path) => byPath.get(path), signal)
  const byBoth = async (words) => byWords(words, await meaning.signalFor(words, reader))
  const queries = Object.values(queriesOf(pages)).flat()
  // The first round fills the caches, that of the queries' vectors too.
  await cpuMsPerQuery(queries, byBoth)
  const [words, both] = [await cpuMsPerQuery(queries, byWords), await cpuMsPerQuery(queries, byBoth)]
  return { 'MB added': bytesOf(vectors) / 1e6, 'ms by words': words, 'ms with vectors': both, 'ms more': both - words }
}

/** The worst case: each query starts with an empty cache, and words find 100 pages that lie far apart. */
async function onLargeSite(manualKeys, table, meaning) {
  const { pages, passagesPerPage } = LARGE_SITE
  const keyAt = (number) => manualKeys[number % manualKeys.length]
  const paths = Array.from({ length: pages }, (_, page) => `/page-${page}`)
  const keys = paths.map((_, page) =>
    Array.from({ length: passagesPerPage }, (_, at) => keyAt(page * passagesPerPage + at)),
  )
  const vectors = vectorFilesOf({ paths, keys }, table)
  let [mostBytes, mostFiles] = [0, 0]
  for (let query = 0; query < 50; query++) {
    const sizes = []
    const read = async (name) => {
      const file = await vectors.read(name)
      sizes.push(file.length)
      return file
    }
    const signal = await meaning.signalFor('read a file', new VectorReader({ ...vectors, read }))
    const best = Array.from({ length: 100 }, (_, at) => ({ page: (7919 * (100 * query + at)) % pages, passage: 0 }))
    await signal.boosts({ best, confidence: 0, isExact: false, isInScope: () => true })
    mostBytes = Math.max(
      mostBytes,
      sizes.reduce((sum, size) => sum + size),
    )
    mostFiles = Math.max(mostFiles, sizes.length)
  }
  return { 'MB added': bytesOf(vectors) / 1e6, 'most MB read': mostBytes / 1e6, 'most files read': mostFiles }
}

export async function run() {
  const pages = manualPages()
  const meaning = new MeaningSearch({ model: wordModel() }, { waits: true, onError: console.error })
  const keyed = await withKeys({ paths: pages.map(({ path }) => path), passages: async (at) => passagesOf(pages[at]) })
  const table = await embedSite(keyed, meaning.embedder)
  const keys = keyed.keys.flat()
  const print = (row) =>
    console.table([Object.fromEntries(Object.entries(row).map(([name, value]) => [name, +value.toPrecision(3)]))])

  console.log(`Python's documentation, ${keys.length} passages. Times are of the CPU, and a query's is the mean.`)
  print(await onManual(pages, meaning, vectorFilesOf(keyed, table)))
  console.log(`${LARGE_SITE.pages} pages of ${LARGE_SITE.passagesPerPage} passages:`)
  print(await onLargeSite(keys, table, meaning))
}
