import { PageFlag, Place } from '../format/layout.ts'
import { encodePageMap } from '../format/page-maps.ts'
import { mapOf } from '../markdown/page-map.ts'
import { type CutPage, cutPage, rangesOutside } from '../markdown/passages.ts'
import type { SearchPage } from '../page.ts'
import { hashOf } from '../terms/hash.ts'
import { scannerFor } from '../terms/scan.ts'
import { isLoaded, loadStemmer } from '../terms/stemmers.ts'
import { LinkCollector, pageTargetOf, sectionTarget } from './links.ts'
import { languageOfPage, type PageLanguage } from './page-language.ts'
import { isLinkList, isReleaseNotes, isSourceListing, sketchOf } from './signs.ts'
import { TermCounter } from './term-counter.ts'
import { TitleReader } from './titles.ts'

/** All that an index needs of a page, as plain data. */
export interface PageTerms {
  readonly path: string
  /** The page's language tag, or empty if it is unknown. */
  readonly tag: string
  /** The code of the language whose rules made the terms. */
  readonly rules: string
  /** These two are the page's own fields. They change no term. */
  readonly secondary?: boolean
  readonly givesWay?: boolean
  readonly flags: number
  /** The number of terms in its text. */
  readonly length: number
  /** A hash of the title without its numbers. Only pages that share it are compared as near-copies. */
  readonly titleKey: number
  /** A MinHash of its terms, by which near-copies are recognised. */
  readonly sketch: Uint8Array
  /** A hash of each passage's words, by which passages that stand on most pages are recognised. */
  readonly passageHashes: Int32Array
  /** Each term, followed by its entry as a block. */
  readonly entries: Uint8Array
  /** The page's map, as it is stored. */
  readonly map: Uint8Array
  /** Its words for the site's vocabulary, with spaces between them. */
  readonly spellings: string
  /** A number for each of those words. */
  readonly spellingKeys: Int32Array
  readonly linkedPages: Uint8Array
  readonly linkedSections: Int32Array
  /** Pairs of numbers: one of the page's own ids as a link target, and the passage that starts there. */
  readonly ownSections: Int32Array
}

/** The weight of the words in a passage that is mostly links. */
const LINK_LIST_WEIGHT = 0.2

/** Finds a page's terms. It depends on nothing but the page, so a worker thread can do it. */
export async function analysePage(page: SearchPage): Promise<PageTerms> {
  const cut = cutPage(page)
  const language = languageOfPage(page.language ?? '', cut.markdown)
  // Without a needless await, all the work is done before this function returns, where callers can time it.
  if (!isLoaded(language.rules)) await loadStemmer(language.rules)
  return termsOf(page, cut, language)
}

function termsOf(page: SearchPage, cut: CutPage, { tag, rules }: PageLanguage): PageTerms {
  const { markdown, passages } = cut
  const scan = scannerFor(rules)
  const counter = new TermCounter()
  const titles = new TitleReader({ path: page.path, title: page.title, markdown }, counter, scan)
  const ownTarget = pageTargetOf(page.path)
  const links = new LinkCollector(ownTarget, scan)
  const ownSections: number[] = []
  const comments = cut.blocks.filter(({ kind }) => kind === 'comment')
  // A banner may stand above the page's main heading, and must not be found by the page's title.
  const titled = Math.max(
    0,
    passages.slice(0, 2).findIndex(({ within }) => within[0]?.level === 1),
  )

  passages.forEach((passage, index) => {
    if (index === titled) titles.addPage(passage)
    const section = passage.within.at(-1)
    if (section?.start === passage.start) {
      titles.addOwn(passage)
      for (const id of section.aliases) ownSections.push(sectionTarget(ownTarget, id), index)
    }
    titles.addAbove(passage)
    counter.place = Place.text
    const { textLength, markupLength } = links
    for (const { start, end } of rangesOutside(comments, passage.start, passage.end)) {
      scan(markdown, start, end, counter, links)
    }
    const shownLength = passage.end - passage.start - (links.markupLength - markupLength)
    counter.endPassage(isLinkList(links.textLength - textLength, shownLength) ? LINK_LIST_WEIGHT : 1)
  })

  return {
    path: page.path,
    tag,
    rules: rules.code,
    secondary: page.secondary,
    givesWay: page.givesWay,
    flags:
      (isReleaseNotes(page, cut) ? PageFlag.releaseNotes : 0) |
      (isSourceListing(cut) ? PageFlag.sourceCode : 0) |
      (isLinkList(links.textLength, markdown.length - links.markupLength) ? PageFlag.linkList : 0),
    length: counter.pageLength,
    titleKey: hashOf(page.title.replace(/[\d.]+/g, '')),
    sketch: sketchOf(counter.textTerms()),
    passageHashes: new Int32Array(counter.passageHashes),
    entries: counter.entries(),
    map: encodePageMap(mapOf(cut)),
    spellings: counter.spellings.join(' '),
    spellingKeys: new Int32Array(counter.spellingKeys),
    linkedPages: links.pages(),
    linkedSections: links.sections(),
    ownSections: new Int32Array(ownSections),
  }
}
