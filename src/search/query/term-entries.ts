// Gives access to one term's entry for any page.
import { ByteReader } from '../format/bytes.ts'
import type { SearchManifest } from '../format/layout.ts'
import { pageValue } from './evidence.ts'
import type { FoundTerm } from './look-up.ts'
import { rarity } from './weights.ts'

export class TermEntries {
  readonly term: FoundTerm
  readonly isName: boolean
  /** The bits of the forms that count in full. */
  readonly formBits: number
  /** The term's weight in the query, times its rarity among passages. */
  worth: number
  /** The term's weight in the query, times its rarity among pages. */
  readonly pageWorth: number
  /** For each page, the offset of its entry's block, or 0 if it lacks the term. `PromisingPages` fills this in. */
  readonly starts: Int32Array
  /** For each page that is linked to with the term, the count of those links on the log scale. */
  readonly linkSteps: Uint8Array
  /** After `moveTo`, it stands at the entry's first passage. */
  readonly reader: ByteReader
  /** The first byte of that entry, and the offset at which the entry ends. */
  pageByte = 0
  entryEnd = 0

  constructor(term: FoundTerm, { pages }: Pick<SearchManifest, 'pages'>) {
    this.term = term
    this.isName = term.role === 'name'
    this.formBits = term.form === undefined ? 0xff : 1 << term.form
    this.worth = term.worth
    this.pageWorth = this.isName ? 0 : term.weight * rarity(term.list.pages, pages)
    this.starts = new Int32Array(pages)
    this.linkSteps = new Uint8Array(pages)
    this.reader = new ByteReader(term.list.entries)
    for (let links = new ByteReader(term.list.links), page = 0; !links.isDone; ) {
      page += links.varint()
      this.linkSteps[page] = links.byte()
    }
  }

  /** Goes to a page's entry. It returns false if the page lacks the term. */
  moveTo(page: number): boolean {
    const { reader } = this
    const start = this.starts[page]
    if (!start) return false
    reader.at = start
    this.entryEnd = reader.blockEnd()
    this.pageByte = reader.byte()
    return true
  }

  /** What the term adds to the score of the page that it was moved to. */
  pageScore(page: number, relativeLength: number): number {
    return this.pageWorth * pageValue(this.pageByte, relativeLength, this.linkSteps[page] as number)
  }
}
