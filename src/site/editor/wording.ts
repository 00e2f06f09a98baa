// Chooses the site's name and each page's title. A part that many titles share names the site, and is taken out.
import { clip } from '../text.ts'
import { descriptionsOf, MANY } from './descriptions.ts'
import { entryPageOf, homeOf, type ListedPage } from './listed-page.ts'
import { commonest, tally } from './tally.ts'
import { extendsHeading, firstPartOf, lastPartOf, PLAIN_TITLE, withoutParts } from './titles.ts'

export interface Wording {
  readonly siteName?: string
  readonly siteDescription?: string
  titleOf(page: ListedPage): string
  of(page: ListedPage): { title?: string; description?: string }
}

const NO_TITLE = /^(?:<no title>|untitled(?: document)?)$/i
const HOME_PAGE = / +home ?page$/i
/** A prefix that this many titles have before their heading names a part of the site. */
const MIN_PART_PAGES = 20

/**
 * Words the pages of one version in one language. Other versions and languages repeat their texts, so each is worded
 * by itself, with the wording of the current one as `main`.
 */
export function wordingOf(pages: readonly ListedPage[], main?: Wording): Wording {
  // Generated lists and listings can stand beside the folder of the home page.
  const home = homeOf(pages) ?? entryPageOf(pages.filter(({ facts }) => !facts.kind || facts.kind === 'reference'))
  const half = Math.max(2, pages.length / 2)
  const titles = pages.map(({ title }) => clip(title ?? '', 500))
  const suffixes = pages.map(({ facts }) => facts.titleSuffix)
  const statedName = commonest(pages.map(({ facts }) => facts.siteName))
  const suffix = commonest(suffixes, half) ?? suffixes.find((each) => each && each === home?.title)
  const prefixCounts = tally(titles.map(firstPartOf))
  const prefix = commonest(titles.map(firstPartOf), half)
  const name = statedName ?? suffix ?? prefix ?? (clip(home?.title ?? '', 120).replace(HOME_PAGE, '') || undefined)

  const siteParts = new Set([name, suffix, main?.siteName].filter((part) => part !== undefined))
  // "Install | Docs | Acme" has a second suffix.
  const inner = commonest(
    titles.map((title) => lastPartOf(withoutParts(title, siteParts))),
    Math.max(MANY, half),
  )
  if (inner) siteParts.add(inner)
  // Either of the two suffixes may be the name, so both are kept unless the site says which it is.
  const isAmbiguous = inner && !statedName && home?.title !== name
  const siteName =
    (isAmbiguous &&
      commonest(titles.map((title) => (title.includes(inner) ? title.slice(title.lastIndexOf(inner)) : undefined)))) ||
    name

  const titleCounts = tally(titles)
  const descriptions = descriptionsOf(pages, home, main?.siteDescription)

  function titleOf(page: ListedPage): string {
    const { heading } = page.facts
    const stated = clip(page.title ?? '', 500)
    const title = withoutParts(stated, siteParts, prefix === siteName ? prefix : undefined).replace(NO_TITLE, '')
    if (!heading) return title
    const namesOnlySite = siteName?.toLowerCase().endsWith(title.toLowerCase())
    const isShared = (titleCounts.get(stated) ?? 0) >= Math.min(MANY, half)
    const hasPartPrefix =
      title.endsWith(` ${heading}`) && (prefixCounts.get(firstPartOf(title) ?? '') ?? 0) >= MIN_PART_PAGES
    const saysLess = PLAIN_TITLE.test(title) && page !== home && heading.length > title.length
    return !title || saysLess || namesOnlySite || isShared || hasPartPrefix || extendsHeading(title, heading)
      ? heading
      : title
  }

  return {
    siteName,
    siteDescription: clip(descriptions.site ?? '', 500) || undefined,
    titleOf,
    of(page) {
      const title = titleOf(page)
      const description = clip(descriptions.of(page, title) ?? '', 500)
      return { title: clip(title, 120) || undefined, description: description || undefined }
    },
  }
}
