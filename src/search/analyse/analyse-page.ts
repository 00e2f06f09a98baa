import { PageFlag, Place } from '../format/layout.ts'
import { encodePageMap } from '../format/page-maps.ts'
import { mapOf } from '../markdown/page-map.ts'
import { cutPage, rangesOutside } from '../markdown/passages.ts'
import type { SearchPage } from '../page.ts'
import { hashOf } from '../terms/hash.ts'
import { scannerFor } from '../terms/scan.ts'
import { LinkCollector, sectionTarget, targetOf } from './links.ts'
import { languageOfPage } from './page-language.ts'
import { isLinkList, isReleaseNotes, isSourceListing, sketchOf } from './signs.ts'
import { TermCounter } from './term-counter.ts'
import { TitleReader } from './titles.ts'

/** All that an index needs of a page, as plain data. */
export interface PageTerms {
  readonly path: string
  readonly tag: string
  /** The code of the language whose rules made the terms. */
  readonly rules: string
  readonly secondary: boolean
  readonly flags: number
  readonly passages: number
  /** The number of terms in its text. */
  readonly length: number
  /** The same for pages that may be near-copies: of one language and standing, and one title but for its numbers. */
  readonly copyKey: number
  readonly sketch: Uint8Array
  readonly entries: Uint8Array
  readonly map: Uint8Array
  /** The words that a typo may be corrected to, with spaces between them. */
  readonly spellings: string
  readonly linkedPages: Uint8Array
  readonly linkedSections: Int32Array
  /** Pairs of one of its own ids, as a target, and the passage that starts there. */
  readonly ownSections: Int32Array
}

/** What the words of a passage count when it is mostly links. */
const LINK_LIST_WEIGHT = 0.2

/** Finds a page's terms. It depends on nothing but the page, so a worker thread can do it. */
export async function analysePage(page: SearchPage): Promise<PageTerms> {
  const cut = cutPage(page)
  const { markdown } = cut
  const { tag, rules } = languageOfPage(page.language ?? '', markdown)
  const scan = scannerFor(rules)
  const counter = new TermCounter()
  const ownTarget = targetOf(page.path)
  const links = new LinkCollector(ownTarget, scan)
  const ownSections: number[] = []

  const titles = new TitleReader(markdown, counter, scan)
  titles.addPage(page)
  const { passages } = cut
  const comments = cut.blocks.filter(({ kind }) => kind === 'comment')
  for (const [index, passage] of passages.entries()) {
    const region = passage.within.at(-1)
    if (region?.start === passage.start) {
      titles.addOwn(region)
      for (const id of region.aliases) ownSections.push(sectionTarget(ownTarget, id), index)
    }
    titles.addAbove(passage)
    counter.place = Place.text
    const { textLength, markupLength } = links
    for (const [start, end] of rangesOutside(comments, passage.start, passage.end))
      scan(markdown, start, end, counter, links)
    const shownLength = passage.end - passage.start - (links.markupLength - markupLength)
    counter.endPassage(isLinkList(links.textLength - textLength, shownLength) ? LINK_LIST_WEIGHT : 1)
  }
  if (cut.passages.length === 0) counter.endPassage(1)

  return {
    path: page.path,
    tag,
    rules: rules.code,
    secondary: page.secondary ?? false,
    flags:
      (page.givesWay ? PageFlag.givesWay : 0) |
      (isReleaseNotes(page, cut) ? PageFlag.releaseNotes : 0) |
      (isSourceListing(cut) ? PageFlag.sourceCode : 0) |
      (isLinkList(links.textLength, markdown.length - links.markupLength) ? PageFlag.linkList : 0),
    passages: passages.length,
    length: counter.pageLength,
    copyKey: hashOf(`${page.secondary ? tag : 'current'} ${page.title.replace(/[\d.]+/g, '')}`),
    sketch: sketchOf(counter.textTerms()),
    entries: counter.entries(),
    map: encodePageMap(mapOf(cut)),
    spellings: counter.spellings(),
    linkedPages: links.pages(),
    linkedSections: links.sections(),
    ownSections: Int32Array.from(ownSections),
  }
}
