// Orders the pages that have any term of a query by an upper bound of their scores, so that few have to be scored.
//
// The two loops in this file are the only code of a search that runs for every page with a term. They read bytes and
// tables directly, because each hot function that the engine compiles costs a new isolate milliseconds of CPU.
import { damagedIndex } from '../format/damage.ts'
import { LOG_SCALE, PageField } from '../format/layout.ts'
import { NAME_VALUES, PAGE_LINK_FACTORS, PASSAGE_LINK_FACTORS, pageValue, WORD_VALUES } from './evidence.ts'
import type { IndexReader } from './index-reader.ts'
import type { PassageScores } from './passage-scores.ts'
import type { TermEntries } from './term-entries.ts'
import { WEIGHTS } from './weights.ts'

/** Pages are sorted into buckets of this many for each unit of score. The last bucket has no upper limit. */
const BUCKETS_PER_UNIT = 64
const LAST_BUCKET = 16 * BUCKETS_PER_UNIT
/** Bounds are added up in single precision, so they are raised by more than any rounding error. */
const MARGIN = 1.0001

/** What the terms add up to, by page. */
interface PageSums {
  /** The most that the terms can give one passage of the page. */
  readonly scores: Float32Array
  /** The worth of the terms that the page has. */
  readonly covered: Float32Array
  /** The pages that have any term, each once. */
  readonly pages: number[]
  readonly isListed: Uint8Array
}

export class PromisingPages {
  /** For each page, a `wordScore` that none of its passages exceeds. */
  readonly bounds: Float32Array
  /** Each bucket is a linked list. A link is a page's number plus 1, and 0 ends the list. */
  readonly #firsts = new Int32Array(LAST_BUCKET + 1)
  readonly #nexts: Int32Array
  #bucket: number

  /** It also fills in each term's `starts`. */
  constructor(terms: readonly TermEntries[], scores: PassageScores, index: IndexReader) {
    const count = index.manifest.pages
    const sums: PageSums = {
      scores: new Float32Array(count),
      covered: new Float32Array(count),
      pages: [],
      isListed: new Uint8Array(count),
    }
    this.bounds = sums.scores
    this.#nexts = new Int32Array(count)
    for (const [at, term] of terms.entries()) addTerm(term, scores.followerWorths(at), index, sums)
    this.#bucket = this.#fillBuckets(sums, scores, index)
  }

  /** Takes the next page that may have a passage with this score or more. It gives -1 once there is none. */
  take(score: number): number {
    while (this.#bucket >= Math.min(LAST_BUCKET, score * BUCKETS_PER_UNIT)) {
      const page = (this.#firsts[this.#bucket] as number) - 1
      if (page >= 0) {
        this.#firsts[this.#bucket] = this.#nexts[page] as number
        return page
      }
      this.#bucket--
    }
    return -1
  }

  /** Turns the summed scores into bounds in place, and gives the highest bucket that has a page. */
  #fillBuckets({ pages, covered }: PageSums, { wordWorth, queryWorth }: PassageScores, index: IndexReader): number {
    const { bounds } = this
    const { pageFields } = index
    const { mostLinks } = index.linkedPassages
    const firsts = this.#firsts
    const nexts = this.#nexts
    const scale = MARGIN / queryWorth
    let highest = 0
    for (let at = 0; at < pages.length; at++) {
      const page = pages[at] as number
      const share = Math.min(1, (covered[page] as number) / wordWorth)
      const bound = (bounds[page] as number) * scale * (1 - WEIGHTS.coverage + WEIGHTS.coverage * share)
      // Links are the only thing that raises a score further. All other factors are 1 or less.
      const byLinks =
        (PAGE_LINK_FACTORS[pageFields[page * PageField.size + PageField.inboundLinks] as number] as number) *
        (PASSAGE_LINK_FACTORS[mostLinks[page] as number] as number)
      const bucket = Math.min(LAST_BUCKET, Math.ceil(bound * byLinks * BUCKETS_PER_UNIT))
      bounds[page] = bound
      nexts[page] = firsts[bucket] as number
      firsts[bucket] = page + 1
      highest = Math.max(highest, bucket)
    }
    return highest
  }
}

/** `followerWorths` has the bonus for each byte that can follow the term. */
function addTerm(
  { term, isName, worth, pageWorth, starts, linkSteps }: TermEntries,
  followerWorths: Float64Array,
  { pageFields, manifest }: IndexReader,
  { scores, covered, pages, isListed }: PageSums,
): void {
  const bytes = term.list.entries
  const values = isName ? NAME_VALUES : WORD_VALUES
  const coveredWorth = isName ? 0 : worth
  const pageWeight = WEIGHTS.page * pageWorth
  for (let at = 0, page = 0; at < bytes.length; ) {
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = bytes[at++] as number
      page += (byte & 0x7f) << shift
    }
    starts[page] = at
    let end = 0
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = bytes[at++] as number
      end += (byte & 0x7f) << shift
    }
    end += at
    if (page < 0 || page >= scores.length) throw damagedIndex('a term names a page that it does not have')
    if (end <= at || end > bytes.length) throw damagedIndex('a part ends too soon')

    const pageByte = bytes[at++] as number
    let best = 0
    while (at < end) {
      while ((bytes[at++] as number) > 0x7f);
      const evidence = bytes[at] as number
      let value = worth * (values[evidence & 0x3f] as number)
      at += 2
      for (let left = evidence >>> 6; left > 0; left--) value += followerWorths[bytes[at++] as number] as number
      best = Math.max(best, value)
    }
    at = end

    const length = LOG_SCALE[pageFields[page * PageField.size + PageField.length] as number] as number
    const onPage = pageValue(pageByte, length / manifest.pageLength, linkSteps[page] as number)
    ;(scores[page] as number) += best + pageWeight * onPage
    ;(covered[page] as number) += coveredWorth
    if (isListed[page] === 0) pages.push(page)
    isListed[page] = 1
  }
}
