import { ChosenPassages } from './chosen-passages.ts'
import { IndexReader, type ReadPart } from './index-reader.ts'
import { type FoundQuery, lookUp } from './look-up.ts'
import { type Boosts, type Candidate, rank } from './rank.ts'
import { type Scope, type SearchQuery, scopeOf } from './scope.ts'
import { type SearchHit, type ShownPassage, show } from './shown-page.ts'
import type { RankingSignal } from './signal.ts'
import { confidenceOf, hasName, unmatchedWords } from './verdict.ts'
import { type ReadPage, VisitorPages } from './visitor-pages.ts'

export interface SearchAnswer {
  readonly hits: SearchHit[]
  /** False if none of the hits seems to answer the query. */
  readonly answered: boolean
  /** The query's significant words that none of the hits has. */
  readonly unmatched: string[]
}

export interface SearchIndex {
  /** `readPage` is called once for each page that is about to be shown, best first. Its answers are never cached. */
  search(query: SearchQuery, readPage: ReadPage, signal?: RankingSignal): Promise<SearchAnswer>
}

/** How many more pages than the limit may be read, to replace results that repeat an earlier one. */
const SPARE_PAGES = 5
const SPARE_CANDIDATES = 15
/** A search gives up looking for more results once this many pages were hidden from its visitor. */
const MAX_HIDDEN = 200
const MAX_RANKINGS = 8
const USUAL_LIMIT = 5
const CANDIDATES_FOR_SIGNAL = 100

/**
 * Searches the parts that a `SearchIndexBuilder` made. Nothing is read before the first search.
 *
 * @example
 * const index = openSearchIndex(async (name) => parts.get(name))
 * const { hits } = await index.search({ words: 'rotate a key', limit: 5 }, async (path) => pages.get(path))
 */
export function openSearchIndex(readPart: ReadPart): SearchIndex {
  let opened: IndexReader | undefined
  return {
    async search(query, readPage, signal) {
      const index = opened ?? (await IndexReader.open(readPart))
      opened ??= index
      const scope = await scopeOf(query, index)
      const pages = new VisitorPages(index, readPage)
      // A page that turns out to be hidden or changed alters what the query finds, so the search then starts again.
      for (let rankings = 1; ; rankings++) {
        const known = new Map(pages.corrections)
        const found = await lookUp(query.words, scope, index, known)
        const boosts = signal && (await boostsOf(signal, found, index, scope, known))
        const count = query.limit + SPARE_CANDIDATES + pages.hiddenCount
        const candidates = rank(found, index, scope, count, boosts)
        const isLast = rankings === MAX_RANKINGS
        const shown = await choose(candidates, pages, query.limit, !isLast)
        if (isLast || pages.corrections.size === known.size) return answerOf(found, shown, index, signal)
      }
    },
  }
}

/** Goes down the ranking in batches, and reads no more pages than the missing results need. */
async function choose(
  candidates: Candidate[],
  pages: VisitorPages,
  limit: number,
  mayRead: boolean,
): Promise<ShownPassage[]> {
  const chosen = new ChosenPassages()
  while (chosen.shown.length < limit && candidates.length > 0) {
    const batch = candidates.splice(0, limit - chosen.shown.length)
    const allowed = mayRead && pages.hiddenCount < MAX_HIDDEN ? limit + SPARE_PAGES - pages.visibleCount : 0
    const unread = [...new Set(batch.map(({ page }) => page))].filter((page) => !pages.has(page))
    await pages.read(unread.slice(0, Math.max(0, allowed)))
    for (const candidate of batch) {
      const page = pages.get(candidate.page)
      const shown = page && show(page, candidate)
      if (shown) chosen.addUnlessRepeated(shown)
    }
  }
  return chosen.shown
}

async function boostsOf(
  signal: RankingSignal,
  found: FoundQuery,
  index: IndexReader,
  scope: Scope,
  corrected: ReadonlyMap<number, unknown>,
): Promise<Boosts> {
  const best = rank(found, index, scope, CANDIDATES_FOR_SIGNAL)
  const top = best[0]?.score ?? 1
  // The signal knows pages only as they were indexed, so it may not boost those that are hidden or changed.
  const isInScope = (page: number): boolean => scope.factorOf(page) > 0 && !corrected.has(page)
  const given = await signal.boosts({
    best: best.map((candidate) => ({ ...candidate, score: candidate.score / top })),
    isExact: best[0] !== undefined && hasName(found, best[0]),
    confidence: confidenceOf(found, best.slice(0, USUAL_LIMIT), index.manifest),
    isInScope,
  })
  const boosts = new Map<number, Map<number, number>>()
  for (const { page, passage, boost } of given) {
    if (isInScope(page)) boosts.set(page, (boosts.get(page) ?? new Map()).set(passage, boost * top))
  }
  return boosts
}

function answerOf(
  found: FoundQuery,
  shown: readonly ShownPassage[],
  index: IndexReader,
  signal?: RankingSignal,
): SearchAnswer {
  const candidates = shown.map(({ candidate }) => candidate)
  const confidence = confidenceOf(found, candidates, index.manifest)
  const byWords = { answered: confidence >= 0.5, confidence }
  return {
    hits: shown.map(({ hit }) => hit),
    answered: shown.length > 0 && (signal?.answered?.(candidates, byWords) ?? byWords.answered),
    unmatched: unmatchedWords(found, candidates),
  }
}
