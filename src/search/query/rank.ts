// Finds the best passages, scoring the most promising pages first until no other page can beat them.
import { firstIndex } from '../bisect.ts'
import { fromLogScale, PageField } from '../format/layout.ts'
import { PASSAGE_LINK_FACTORS } from './evidence.ts'
import type { IndexReader } from './index-reader.ts'
import type { FoundQuery } from './look-up.ts'
import { PassageScores } from './passage-scores.ts'
import { PromisingPages } from './promising-pages.ts'
import type { Scope } from './scope.ts'
import { TermEntries } from './term-entries.ts'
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
  const entries = query.terms.map((term) => new TermEntries(term, manifest))
  const scores = new PassageScores(entries, query)
  const queue = new PromisingPages(entries, scores, index)
  const current = new TopCandidates(count)
  const secondary = new TopCandidates(count)

  function scorePage(page: number, added?: Map<number, number>): void {
    const pageFactor = scope.factorOf(page)
    if (pageFactor === 0) return
    const best = scope.isSecondary(page) ? secondary : current
    const bound = (queue.bounds[page] as number) * pageFactor * linkFactor(linkedPassages.mostLinks[page])
    if (!added && bound < Math.max(best.threshold, best === secondary ? current.topScore : 0)) return
    const length = fromLogScale(pageFields[page * PageField.size + PageField.length] as number)
    scores.startPage(page, scope.rulesOf(page), length / manifest.pageLength)
    const linked = linkedPassages.of(page)
    const { pageTerms } = scores
    const found: Candidate[] = []
    for (const passage of scores.readPassages()) {
      const terms = scores.termsOf(passage)
      const boost = (added?.get(passage) ?? 0) * Math.min(1, pageFactor)
      const wordScore = scores.take(passage)
      const score = wordScore * pageFactor * linkFactor(linked?.get(passage)) + boost
      added?.delete(passage)
      if (score >= best.threshold) found.push({ page, passage, score, wordScore, terms, pageTerms })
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

  for (const [page, added] of boosts ?? []) scorePage(page, new Map(added))
  for (let page = queue.take(current.threshold); page >= 0; page = queue.take(current.threshold)) {
    if (!boosts?.has(page)) scorePage(page)
  }
  return [...secondary.list.filter(({ score }) => score > current.topScore), ...current.list].slice(0, count)
}

const linkFactor = (linkStep = 0): number => PASSAGE_LINK_FACTORS[linkStep] as number

/** The best candidates so far, in order. Of two with the same score, the one on the earlier page comes first. */
class TopCandidates {
  readonly list: Candidate[] = []
  /** The score that a candidate has to reach. */
  threshold = 0
  readonly #count: number

  constructor(count: number) {
    this.#count = count
  }

  get topScore(): number {
    return this.list[0]?.score ?? 0
  }

  /** Each further passage of a page counts less, so that one page does not fill the list. */
  addPage(candidates: Candidate[]): void {
    candidates.sort((a, b) => b.score - a.score || a.passage - b.passage)
    for (const [repeats, candidate] of candidates.entries()) {
      const score = candidate.score * WEIGHTS.repeat ** repeats
      if (score <= 0 || score < this.threshold) return
      const at = firstIndex(this.list.length, (index) => {
        const other = this.list[index] as Candidate
        return other.score < score || (other.score === score && other.page > candidate.page)
      })
      this.list.splice(at, 0, { ...candidate, score })
      if (this.list.length > this.#count) this.list.pop()
      if (this.list.length === this.#count) this.threshold = (this.list.at(-1) as Candidate).score
    }
  }
}
