// Finds a site's main language, and the pages that are translations.
import { groupBy } from '../group-by.ts'
import { pageIdentity } from '../paths.ts'
import type { ListedPage } from './listed-page.ts'
import { commonest, tally } from './tally.ts'

export const UNTRANSLATED = 'Untranslated copies'

const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?(?=-|$)/
/** The first folder of a path that is named like a language, such as `de` or `pt-br`. */
const LANGUAGE_FOLDER = /\/([a-z]{2}(?:[-_](?:[a-z]{2}|[a-z]{4}))?)(?=\/|$)/i
/** It is made when first needed, because that loads locale data. */
let names: Intl.DisplayNames | undefined

const tagOf = (language = ''): string | undefined => LANGUAGE_TAG.exec(language.toLowerCase().replace(/_/g, '-'))?.[0]
const withoutRegion = (tag: string): string => tag.split('-', 1)[0] as string

/** The default that `hreflang` links name, else the home page's language, else the language of most pages. */
export function mainLanguageOf(pages: readonly ListedPage[]): string | undefined {
  const counts = tally(pages.map(({ language }) => tagOf(language)))
  const most = Math.max(0, ...counts.values())
  const stated = [
    commonest(pages.map(({ facts }) => tagOf(facts.defaultLanguage))),
    tagOf(pages.find(({ path }) => pageIdentity(path) === '')?.language),
  ]
  // A landing page from another template must not make the whole manual a translation.
  const isUsed = (tag = ''): boolean => (counts.get(tag) ?? 0) >= most / 10
  // Generators fill in missing translations, so all languages can have the same number of pages.
  const largest = [...counts.keys()].filter((tag) => counts.get(tag) === most)
  const tag = stated.find((each) => each && isUsed(each)) ?? largest.find((each) => /^en\b/.test(each)) ?? largest[0]
  return pages.find(({ language }) => tagOf(language) === tag)?.language
}

/**
 * Gives a label such as "German (de)" for a page that is not in the main language. On a site with a folder for each
 * language the folder decides, because a page that nobody has translated keeps the `lang` of its original.
 */
export function translationLabels(
  pages: readonly ListedPage[],
  mainLanguage?: string,
): (page: ListedPage) => string | undefined {
  const main = tagOf(mainLanguage)
  const located = pages.map((page) => {
    const key = pageIdentity(page.path)
    return { page, folder: tagOf(LANGUAGE_FOLDER.exec(key)?.[1]), rest: key.replace(LANGUAGE_FOLDER, '') }
  })
  const byFolder = groupBy(located, ({ folder }) => folder)
  const mainFolder = [main, main && withoutRegion(main)].find((tag) => tag && byFolder.has(tag))
  const originals = new Map(byFolder.get(mainFolder)?.map(({ rest, page }) => [rest, page]))
  const labels = new Map<ListedPage, string | undefined>()
  for (const [folder, members] of byFolder) {
    const mirrored = members.filter(({ rest }) => originals.has(rest))
    // `/id/`, `/it/` and `/ts/` can be sections, so a language's folder must repeat the paths of the main one.
    if (!main || !folder || folder === mainFolder || mirrored.length < Math.max(2, members.length / 2)) continue
    const isInLanguage = ({ language }: ListedPage): boolean =>
      withoutRegion(tagOf(language) ?? '') === withoutRegion(folder)
    // Without a folder for the main language, one of its own pages must also be in the folder's language.
    if (!labelOf(folder) || (!mainFolder && !members.some(({ page }) => isInLanguage(page)))) continue
    for (const { page, rest } of members) {
      const isCopy = !isInLanguage(page) && readsAlike(page, originals.get(rest))
      labels.set(page, isCopy ? UNTRANSLATED : labelOf(folder))
    }
    // The main folder holds the manual, also where one of its pages states the wrong language.
    if (mainFolder) for (const page of originals.values()) labels.set(page, undefined)
  }
  return (page) => (labels.has(page) ? labels.get(page) : labelByLang(page, main))
}

const readsAlike = (page: ListedPage, original?: ListedPage): boolean =>
  original !== undefined && page.title === original.title && page.facts.sentence === original.facts.sentence

function labelByLang({ path, language }: ListedPage, main?: string): string | undefined {
  const tag = tagOf(language)
  if (!tag || !main || tag === main) return undefined
  // `en` and `en-US` are one language, unless the site keeps a folder for the variant.
  const isVariant = withoutRegion(tag) === withoutRegion(main)
  return isVariant && !`${pageIdentity(path).toLowerCase()}/`.includes(`/${tag}/`) ? undefined : labelOf(tag)
}

function labelOf(tag: string): string | undefined {
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })
  const name = names.of(tag)
  return name && `${name} (${tag})`
}
