import { pageIdentity } from '../paths.ts'
import type { ListedPage } from './listed-page.ts'
import { commonest, tally } from './tally.ts'

const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?(?=-|$)/
/** Made on first need, since that loads locale data. */
let names: Intl.DisplayNames | undefined

const tagOf = (language = ''): string | undefined => LANGUAGE_TAG.exec(language.toLowerCase().replace(/_/g, '-'))?.[0]
const withoutRegion = (tag: string): string => tag.split('-', 1)[0] as string

/** The default that `hreflang` links name, else the home page's language, else that of most pages. */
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

/** A label such as "German (de)" for a page that is not in the main language. */
export function translationOf({ path, language }: ListedPage, mainLanguage?: string): string | undefined {
  const tag = tagOf(language)
  const main = tagOf(mainLanguage)
  if (!tag || !main || tag === main) return undefined
  // `en` and `en-US` are one language, unless the site keeps a folder for the variant.
  if (withoutRegion(tag) === withoutRegion(main) && !`${pageIdentity(path).toLowerCase()}/`.includes(`/${tag}/`))
    return undefined
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })
  const name = names.of(tag)
  return name && `${name} (${tag})`
}
