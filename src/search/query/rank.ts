// Finds the best passages, going through the terms' lists together, a page at a time.
import { fromLogScale, PageField } from '../format/layout.ts'
import { Cursor, NO_PAGE } from './cursor.ts'
import type { IndexReader } from './index-reader.ts'
import type { FoundQuery } from './look-up.ts'
import { PassageScores } from './passage-scores.ts'
import type { Scope } from './scope.ts'
import { WEIGHTS } from './weights.ts'

export interface Candidate {
  readonly page: number
  readonly passage: number
  readonly score: number
  /** Its score by the words alone, whatever kind of page it is on and whatever links to it. */
  readonly wordScore: number
  /** One bit for each of the query's terms that the passage has. */
  readonly terms: number
  /** The same for its whole page. */
  readonly pageTerms: number
}

/** What is added to scores, by page and passage. */
export type Boosts = ReadonlyMap<number, ReadonlyMap<number, number>>

/** The best `count` passages, best first. */
export function rank(query: FoundQuery, index: IndexReader, scope: Scope, count: number, boosts?: Boosts): Candidate[] {
  const { manifest, pageFields, linkedPassages } = index
  const cursors = query.terms.map((term) => new Cursor(term, manifest))
  const scores = new PassageScores(cursors, query)
  const worth =
    query.terms.reduce((sum, { role, worth }) => sum + (role === 'word' || role === 'part' ? worth : 0), 0) || 1
  const current = new TopCandidates(count)
  const secondary = new TopCandidates(count)
  const pagesToBoost = new Set(boosts?.keys())

  function scorePage(page: number): void {
    const pageFactor = scope.factorOf(page)
    if (pageFactor === 0) return
    const length = fromLogScale(pageFields[page * PageField.size + PageField.length] as number)
    const lengthFactor = 1 - WEIGHTS.pageLengthEffect + (WEIGHTS.pageLengthEffect * length) / manifest.pageLength
    scores.startPage(page, scope.rulesOf(page), lengthFactor)
    const best = scope.isSecondary(page) ? secondary : current
    const linked = linkedPassages.get(page)
    const added = pagesToBoost.delete(page) ? new Map(boosts?.get(page)) : undefined
    // Most pages have too few of the terms to count, and their passages need not be read.
    if (!added && (scores.upperBound() / worth) * pageFactor * linkFactor(linked?.most) <= best.threshold) return
    const { pageTerms } = scores
    const found: Candidate[] = []
    for (const passage of scores.readPassages()) {
      const terms = scores.termsOf(passage)
      const boost = (added?.get(passage) ?? 0) * Math.min(1, pageFactor)
      const wordScore = scores.take(passage) / worth
      const score = wordScore * pageFactor * linkFactor(linked?.steps.get(passage)) + boost
      added?.delete(passage)
      if (score > best.threshold) found.push({ page, passage, score, wordScore, terms, pageTerms })
    }
    for (const [passage, boost] of added ?? []) {
      found.push({
        page,
        passage,
        score: boost * Math.min(1, pageFactor),
        wordScore: 0,
        terms: scores.termsOf(passage),
        pageTerms,
      })
    }
    best.addPage(found)
  }

  for (let page = pageAfter(cursors, -1); page !== NO_PAGE; page = pageAfter(cursors, page)) scorePage(page)
  for (const page of [...pagesToBoost]) scorePage(page)
  const toBeat = current.list[0]?.score ?? 0
  return [...secondary.list.filter(({ score }) => score > toBeat), ...current.list].slice(0, count)
}

/** Moves the cursors past a page, and gives the next page that any of them has. */
function pageAfter(cursors: readonly Cursor[], page: number): number {
  let first = NO_PAGE
  for (const cursor of cursors) {
    if (cursor.page === page) cursor.advance()
    if (cursor.page < first) first = cursor.page
  }
  return first
}

function linkFactor(linkStep: number | undefined): number {
  return linkStep ? 1 + (WEIGHTS.passageLinks * (linkStep + 3)) / 4 : 1
}

/** The best candidates so far, in order. */
class TopCandidates {
  readonly list: Candidate[] = []
  /** The score that a candidate has to beat. */
  threshold = 0
  readonly #count: number

  constructor(count: number) {
    this.#count = count
  }

  /** Each further passage of a page counts less, so that one page does not fill the list. */
  addPage(candidates: Candidate[]): void {
    candidates.sort((a, b) => b.score - a.score || a.passage - b.passage)
    for (const [repeats, candidate] of candidates.entries()) {
      const score = candidate.score * WEIGHTS.repeat ** repeats
      if (score <= this.threshold) return
      this.list.splice(this.list.findLastIndex((other) => other.score >= score) + 1, 0, { ...candidate, score })
      if (this.list.length > this.#count) this.list.pop()
      if (this.list.length === this.#count) this.threshold = (this.list.at(-1) as Candidate).score
    }
  }
}
