// Collects what a page's links say about other pages.
import { ByteWriter } from '../format/bytes.ts'
import { pageIdentity } from '../page-identity.ts'
import { hashOf } from '../terms/hash.ts'
import { wordsOf } from '../terms/names.ts'
import type { LinkSink, Scan } from '../terms/scan.ts'

const MAX_LINK_TEXT = 100
const MAX_LINKS = 5000

/** The number that stands for a page as the target of links. */
export function pageTargetOf(path: string): number {
  return hashOf(pageIdentity(path))
}

/** The number that stands for one of that page's ids as the target of links. */
export function sectionTarget(pageTarget: number, id: string): number {
  return hashOf(id, pageTarget)
}

export class LinkCollector implements LinkSink {
  /** How many characters the links so far show. */
  textLength = 0
  /** How many more characters they take in Markdown. */
  markupLength = 0
  readonly #ownPage: number
  readonly #scan: Scan
  /** The terms of the links to each other page. */
  readonly #pages = new Map<number, Set<number>>()
  readonly #sections = new Set<number>()
  readonly #seen = new Set<string>()

  constructor(ownPage: number, scan: Scan) {
    this.#ownPage = ownPage
    this.#scan = scan
  }

  link(markdown: string, textStart: number, textEnd: number, end: number): void {
    this.textLength += textEnd - textStart
    this.markupLength += end - textEnd + 1
    // Only a target that starts with one slash is on this site.
    if (markdown.charAt(textEnd + 2) !== '/' || this.#seen.size >= MAX_LINKS) return
    const target = markdown.slice(textEnd + 2, end - 1)
    if (target.startsWith('//') || this.#seen.has(target)) return
    this.#seen.add(target)
    const [address = ''] = target.split(' ', 1)
    const fragment = address.indexOf('#')
    const page = pageTargetOf(fragment < 0 ? address : address.slice(0, fragment))
    if (page === this.#ownPage) return
    if (fragment >= 0) this.#sections.add(sectionTarget(page, address.slice(fragment + 1)))
    const terms = this.#pages.get(page) ?? new Set()
    this.#pages.set(page, terms)
    if (textEnd - textStart > MAX_LINK_TEXT) return
    for (const word of wordsOf(markdown.slice(textStart, textEnd), this.#scan)) {
      if (word.isStopWord) continue
      terms.add(word.term)
      for (const part of word.parts) terms.add(part.term)
    }
  }

  /** For each page that is linked to: its number, the count of terms, and the terms. */
  pages(): Uint8Array {
    const writer = new ByteWriter()
    for (const [page, terms] of this.#pages) {
      writer.int32(page)
      writer.varint(terms.size)
      for (const term of terms) writer.int32(term)
    }
    return writer.view().slice()
  }

  sections(): Int32Array {
    return Int32Array.from(this.#sections)
  }
}
