// Chooses each page's description. A text that many pages share describes none of them.
import type { ListedPage } from './listed-page.ts'
import { commonest, tally } from './tally.ts'

export interface Descriptions {
  /** The summary of the whole site. */
  readonly site?: string
  of(page: ListedPage, title: string): string | undefined
}

/** Two pages may well say the same. From this many on, the text is boilerplate. */
export const MANY = 3
/** A word that this share of the descriptions has comes from a generator's template. */
const TEMPLATE_SHARE = 0.2
const MIN_TEMPLATE_USES = 10
const MIN_SUMMARY_WORDS = 5

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** `mainSummary` is the site's summary, when `pages` are those of another version or language. */
export function descriptionsOf(pages: readonly ListedPage[], home?: ListedPage, mainSummary?: string): Descriptions {
  const half = Math.max(2, pages.length / 2)
  const stated = pages.map(({ description }) => description)
  const statedCounts = tally(stated)
  const textCounts = tally(
    pages.flatMap(({ facts }) => [...new Set([facts.notice, facts.sentence, facts.nextSentence, facts.topics])]),
  )
  const isShared = (counts: Map<string, number>, text = ''): boolean => (counts.get(text) ?? 0) >= Math.min(MANY, half)
  const isOnMostPages = (text = ''): boolean => (textCounts.get(text) ?? 0) >= Math.max(MANY, half)
  const wordCounts = tally([...statedCounts.keys()].flatMap((text) => [...new Set(wordsOf(text))]))
  const templateUses = Math.max(MIN_TEMPLATE_USES, TEMPLATE_SHARE * statedCounts.size)

  /** Whether a description has only the words of the page's names and of a template, as "declaration: package: x" does. */
  function isFilledTemplate({ description = '', title = '', path, facts }: ListedPage): boolean {
    const names = new Set(wordsOf(`${title} ${facts.heading ?? ''} ${path}`))
    const others = wordsOf(description).filter((word) => !names.has(word))
    return others.length > 0 && others.every((word) => (wordCounts.get(word) ?? 0) >= templateUses)
  }

  /** What the page's own text offers, the best first. */
  function ownTextsOf({ facts }: ListedPage, title: string): (string | undefined)[] {
    const { sentence, nextSentence = '', topics, notice, heading } = facts
    // After a notice of one section, the next paragraph is often a detail. After a banner it is the introduction.
    const isIntroduction =
      (isOnMostPages(sentence) && pages.length > MANY) || sharesWord(nextSentence, heading ?? title)
    return [sentence, isIntroduction ? nextSentence : undefined, topics, notice]
  }

  // A long heading, such as "Acme Server 2.4 Reference Manual", says what a site is where no sentence does.
  const longHeading = wordsOf(home?.facts.heading ?? '').length >= MIN_SUMMARY_WORDS ? home?.facts.heading : undefined
  const homeTexts = [home?.facts.sentence, home?.facts.nextSentence, longHeading]
  const homeSentence = homeTexts.find((text) => text && !isOnMostPages(text))
  return {
    site: (home && !isFilledTemplate(home) ? home.description : undefined) ?? commonest(stated, half) ?? homeSentence,
    of(page, title) {
      const { description, facts } = page
      const isSites = isShared(statedCounts, description) || description === mainSummary
      // Some generators take a page's first line for its description, wherever that line breaks.
      const isCut = description && facts.sentence?.startsWith(description)
      if (description && !isSites && !isCut && description !== title && !isFilledTemplate(page)) return description
      return ownTextsOf(page, title).find((text) => text && !isShared(textCounts, text))
    },
  }
}

function sharesWord(sentence: string, title: string): boolean {
  const words = title.toLowerCase().match(/\p{L}{4,}/gu) ?? []
  return words.some((word) => sentence.toLowerCase().includes(word))
}
