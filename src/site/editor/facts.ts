// What `arrange` needs to know of each page. It is stored with the index, so it is plain JSON and names no host.
import type { Page } from '../../markdown/page.ts'
import { headingsOf, mainHeadingOf } from '../../search/outline.ts'
import { clip } from '../text.ts'
import { type ContentsList, contentsListsOf } from './contents-links.ts'
import { firstSentences } from './first-sentence.ts'
import { kindOf, type PageKind } from './page-kind.ts'
import { lastPartOf } from './titles.ts'

/** A converted page, or authored Markdown without its front matter. */
type ConvertedPage = Pick<Page, 'markdown'> &
  Partial<Pick<Page, 'title' | 'language' | 'siteName' | 'version' | 'alternates'>>

export interface ListingFacts {
  /** The first sentence of the page's prose, as plain text. */
  readonly sentence?: string
  /** The first sentence of its next paragraph. */
  readonly nextSentence?: string
  /** The first sentence above its main heading, which is mostly a banner of the site. */
  readonly notice?: string
  /** The whole text of a very short page without a heading, by which its copies are found. */
  readonly shortText?: string
  /** What the page lists, if it is a table of contents. */
  readonly contents?: readonly ContentsList[]
  /** Its first subheadings, on a page without such prose. */
  readonly topics?: string
  /** The page's main heading, unless that is its title. */
  readonly heading?: string
  /** The site's name, where the page states it. */
  readonly siteName?: string
  /** What follows the title's last separator, which is often the site's name. */
  readonly titleSuffix?: string
  /** The version of the documentation, as its generator states it. */
  readonly version?: string
  /** The language that the page's `hreflang` links name as the default. */
  readonly defaultLanguage?: string
  readonly kind?: PageKind
}

/** Of the generated pages, only these list their parts. A class's tables link to the types that it uses. */
const PACKAGE_HEADING = /^(?:Package|Module|Crate) /
/** Headings that every page of an API reference has, and that so describe none. */
const MEMBER_GROUP =
  /^(?:Detailed Description|Classes|Modules|Namespaces|Typedefs|Functions|Variables|Enumerations|Methods|Properties|Constructors|(?:Static )?(?:Public|Protected) .*|.* (?:Documentation|Summary|Details))$/
/** A page without two of these has no topics, and need not be parsed. */
const SUBHEADING_MARK = /^\uFEFF? {0,3}(?:##|-+[ \t]*$)/gm
const MAX_TOPICS = 300
const MAX_ABOVE_TITLE = 1000
const MAX_SHORT_TEXT = 100
/** A code block or a signature. A reference page may have no other prose, and a generated list has neither. */
const REFERENCE_CODE = /^(?:```|(?:#{2,6}|-) `[^`\n]*\)`$)/m

/** `pathOf` gives the path from the site's root for a URL of this site. */
export function factsOf(page: ConvertedPage, path: string, pathOf: (url: string) => string | undefined): ListingFacts {
  const { markdown, title = '' } = page
  const [above, rest] = splitAtTitle(markdown)
  const [notice] = above ? firstSentences(above) : []
  const [sentence, nextSentence] = firstSentences(rest)
  const heading = mainHeadingOf(markdown.slice(0, 5000))
  const topics = sentence ? undefined : topicsOf(markdown)
  const texts = {
    heading: heading === title ? undefined : heading,
    siteName: page.siteName,
    titleSuffix: lastPartOf(clip(title, 500)),
    version: page.version,
    shortText: markdown.length <= MAX_SHORT_TEXT && !heading ? markdown : undefined,
    defaultLanguage: defaultLanguageOf(page),
  }
  const hasProse = Boolean(sentence) || REFERENCE_CODE.test(markdown)
  const kind = kindOf(path, { title: title || heading || '', heading: heading ?? '', markdown, hasProse })
  const contents =
    kind && (kind !== 'reference' || !PACKAGE_HEADING.test(heading ?? ''))
      ? undefined
      : contentsListsOf(markdown, path, pathOf)
  return {
    ...Object.fromEntries(Object.entries(texts).flatMap(([name, text]) => (text ? [[name, clip(text, 120)]] : []))),
    ...(sentence && { sentence }),
    ...(nextSentence && { nextSentence }),
    ...(notice && { notice }),
    ...(contents && { contents }),
    ...(topics && { topics }),
    ...(kind && { kind }),
  }
}

/** Splits off what stands above a page's main heading, if that is a few lines. */
function splitAtTitle(markdown: string): [above: string, rest: string] {
  const at = markdown.startsWith('# ') ? -1 : markdown.slice(0, MAX_ABOVE_TITLE).indexOf('\n# ')
  const above = markdown.slice(0, Math.max(0, at))
  return above.includes('```') ? ['', markdown] : [above, markdown.slice(above.length)]
}

/** The headings of a page's main parts as one line, such as the questions of an FAQ. */
function topicsOf(markdown: string): string | undefined {
  const start = markdown.slice(0, 50_000)
  if ((start.match(SUBHEADING_MARK)?.length ?? 0) < 2) return undefined
  const headings = headingsOf(start)
  const levels = [2, 3].map((depth) =>
    headings.filter(({ level, text }) => level === depth && text && !MEMBER_GROUP.test(text)),
  )
  const topics = levels.find(({ length }) => length > 1)?.map(({ text }) => text)
  return topics && clip(topics.join('; ').replace(/([.?!]); /g, '$1 '), MAX_TOPICS)
}

function defaultLanguageOf({ alternates = [], language }: ConvertedPage): string | undefined {
  const fallback = alternates.find((each) => each.language === 'x-default')
  if (!fallback) return undefined
  const named = alternates.find((each) => each !== fallback && each.url === fallback.url)
  // A page that names every language but its own is itself the default.
  return named?.language ?? (alternates.some((each) => each.language === language) ? undefined : language)
}
