// Measures one engine in a process of its own: `node --expose-gc engine.mjs <engine> <input.json> [pages]`.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { analysePage, openSearchIndex, SearchIndexBuilder } from '../../compiled/search/index.js'
import { mixedPages } from './manual.mjs'
import { documentsOf, miniSearcher } from './minisearch.mjs'

const ROUNDS = 3

/** Each engine prepares its input, which is not measured, and gives a function that builds its index. */
const ENGINES = {
  agentlane(pages) {
    const byPath = new Map(pages.map((page) => [page.path, page]))
    return async () => {
      const builder = new SearchIndexBuilder()
      for (const page of pages) builder.add(await analysePage(page))
      return searcherOf(new Map(builder.parts()), byPath)
    }
  },

  MiniSearch(pages) {
    // Parsed again, so that the engine flattens no string of ours while its memory is measured.
    const documents = JSON.parse(JSON.stringify(documentsOf(pages)))
    return () => miniSearcher(documents)
  },
}

function searcherOf(parts, pages) {
  const index = openSearchIndex(async (name) => parts.get(name))
  return async (words) => (await index.search({ words, limit: 5 }, async (path) => pages.get(path))).hits
}

async function cpuMs(work) {
  const before = process.cpuUsage()
  const result = await work()
  const { user, system } = process.cpuUsage(before)
  return [(user + system) / 1000, result]
}

async function heldMiB() {
  // Buffers are freed a moment after the collection that finds them.
  for (let round = 0; round < 3; round++) await new Promise((done) => setTimeout(done, 50, globalThis.gc()))
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return (heapUsed + arrayBuffers) / 2 ** 20
}

const [engine, file, count] = process.argv.slice(2)
const { pages, queries } = JSON.parse(readFileSync(file, 'utf8'))
const build = ENGINES[engine](count ? JSON.parse(JSON.stringify([...mixedPages(pages, Number(count))])) : pages)
const queryCount = Object.values(queries).flat().length
const before = await heldMiB()
const [indexMs, search] = await cpuMs(build)
const figures = { 'index ms': indexMs }
let answered = 0
for (let round = 0; round < ROUNDS; round++) {
  for (const [kind, list] of Object.entries(queries)) {
    const [total] = await cpuMs(async () => {
      for (const words of list) if ((await search(words)).length > 0) answered++
    })
    // The first round meets new queries with empty caches and uncompiled code.
    if (round === 0) figures['first round ms'] = (figures['first round ms'] ?? 0) + total / queryCount
    else figures[`${kind} ms`] = Math.min(figures[`${kind} ms`] ?? total, total / list.length)
  }
}
figures['held MiB'] = (await heldMiB()) - before
// This last use of the index and its input keeps them alive until they have been measured.
assert.ok(answered > 0.8 * ROUNDS * queryCount && build && search && pages, 'most queries have results')
console.log(JSON.stringify(figures))
