// Goes through the pages that have one term, in order.
import { ByteReader } from '../format/bytes.ts'
import { damagedIndex } from '../format/damage.ts'
import { fromLogScale, IN_SUMMARY, IN_TITLE, type SearchManifest } from '../format/layout.ts'
import type { FoundTerm } from './look-up.ts'
import { rarity, WEIGHTS } from './weights.ts'

export const NO_PAGE = 2 ** 30 - 1

export class Cursor {
  readonly term: FoundTerm
  readonly isName: boolean
  /** The bits of the forms that count in full. */
  readonly formBits: number
  /** The term's weight in the query, times its rarity among passages. */
  worth: number
  /** The current page. `entries` is then inside that page's entry, after its first byte. */
  page = 0
  /** The first byte of that entry. */
  pageByte = 0
  entryEnd = 0
  readonly entries: ByteReader
  readonly #pages: number
  readonly #pageWorth: number
  readonly #links: ByteReader
  #linkedPage = -1
  #linkStep = 0

  constructor(term: FoundTerm, { pages }: Pick<SearchManifest, 'pages'>) {
    this.term = term
    this.#pages = pages
    this.isName = term.role === 'name'
    this.formBits = term.form === undefined ? 0xff : 1 << term.form
    this.worth = term.worth
    this.#pageWorth = this.isName ? 0 : term.weight * rarity(term.list.pages, pages)
    this.entries = new ByteReader(term.list.entries)
    this.#links = new ByteReader(term.list.links)
    this.advance()
  }

  advance(): void {
    const { entries } = this
    entries.at = this.entryEnd
    if (entries.isDone) {
      this.page = NO_PAGE
      return
    }
    this.page += entries.varint()
    if (this.page >= this.#pages) throw damagedIndex('a term names a page that it does not have')
    this.entryEnd = entries.blockEnd()
    this.pageByte = entries.byte()
  }

  /** What the term adds to the score of the whole page, from the first byte of its entry and the links to the page. */
  pageScore(lengthFactor: number): number {
    const byte = this.pageByte
    const count = fromLogScale(byte & 0x3f)
    const links = this.#linksTo(this.page)
    return (
      this.#pageWorth *
      ((count * (WEIGHTS.pageSaturation + 1)) / (count + WEIGHTS.pageSaturation * lengthFactor) +
        (byte & IN_TITLE ? WEIGHTS.pageTitle : 0) +
        (byte & IN_SUMMARY ? WEIGHTS.pageSummary : 0) +
        (WEIGHTS.linkText * 3 * links) / (links + 2))
    )
  }

  #linksTo(page: number): number {
    while (this.#linkedPage < page && !this.#links.isDone) {
      this.#linkedPage = Math.max(0, this.#linkedPage) + this.#links.varint()
      this.#linkStep = this.#links.byte()
    }
    return this.#linkedPage === page ? fromLogScale(this.#linkStep) : 0
  }
}
