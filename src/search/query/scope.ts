// Which pages a query may find, and how much each kind of page counts.
import { PageField, PageFlag, type PageGroup } from '../format/layout.ts'
import { pageIdentity } from '../page-identity.ts'
import { ENGLISH, type Language, languageOf, normalTag } from '../terms/languages.ts'
import { loadStemmer } from '../terms/stemmers.ts'
import { PAGE_LINK_FACTORS } from './evidence.ts'
import type { IndexReader } from './index-reader.ts'
import { namedVersion } from './named-version.ts'
import { WEIGHTS } from './weights.ts'

export interface SearchQuery {
  /** Keywords, a question or an identifier. */
  readonly words: string
  readonly limit: number
  /** Only pages under this path. */
  readonly path?: string
  /** Only pages in this language. */
  readonly lang?: string
}

export interface Scope {
  /** The languages of its pages, with the main one first. */
  readonly languages: readonly [Language, ...Language[]]
  /** The version that the query names, if the site has a folder for it. */
  readonly version?: string
  /** The factor for a page's scores, which is 0 outside the scope. */
  factorOf(page: number): number
  /** The code of the language whose rules made the page's terms. */
  rulesOf(page: number): string
  /** Whether the page is shown only where it clearly beats all current pages. */
  isSecondary(page: number): boolean
}

const ASKS_FOR_CHANGES = /\b(?:v?\d+\.\d+|changelog|release notes?|what['’]?s new|new in|breaking changes?)\b/i

/** These flags have factors of their own, so a page that has one is not ranked lower again for `givesWay`. */
const SEARCH_OWN_FLAGS = PageFlag.releaseNotes | PageFlag.linkList | PageFlag.sourceCode

export async function scopeOf({ words, path, lang }: SearchQuery, index: IndexReader): Promise<Scope> {
  const { pageFields, manifest } = index
  const folder = path && pageIdentity(path)
  const ranges = folder ? await rangesUnder(folder, index) : undefined
  const groups = manifest.groups.map((group) => (!lang || speaks(group, normalTag(lang)) ? group : undefined))
  const releaseNotes = ASKS_FOR_CHANGES.test(words) ? 1 : WEIGHTS.releaseNotes
  const field = (page: number, offset: number): number => pageFields[page * PageField.size + offset] as number
  const firstInRange = ranges?.[0] && groups[field(ranges[0][0], PageField.group)]
  const ordered = groups
    .flatMap((group) => group ?? [])
    .sort((a, b) => Number(a.secondary) - Number(b.secondary) || b.pages - a.pages)
  const [main = ENGLISH, ...others] = new Set(
    [...(firstInRange ? [firstInRange] : []), ...ordered].map(({ rules }) => languageOf(rules)),
  )
  const languages = [main, ...others] as const
  await Promise.all(languages.map(loadStemmer))
  const version = namedVersion(words, manifest.versions)
  const versionRanges = version?.folders.map(([, start, end]): [number, number] => [start, end])
  const isOtherVersion = (page: number): boolean => versionRanges !== undefined && !isWithin(versionRanges, page)
  // In the version that was asked for, only a translation still counts as secondary.
  const isSecondary = (page: number): boolean => {
    const group = groups[field(page, PageField.group)]
    return isOtherVersion(page) || (group?.secondary === true && (!version || group.tag !== ordered[0]?.tag))
  }
  return {
    languages,
    version: version?.text,
    factorOf(page) {
      const group = groups[field(page, PageField.group)]
      if (!group || (ranges && !isWithin(ranges, page))) return 0
      const flags = field(page, PageField.flags)
      return (
        (PAGE_LINK_FACTORS[field(page, PageField.inboundLinks)] as number) *
        (isOtherVersion(page) ? WEIGHTS.otherVersion : isSecondary(page) ? WEIGHTS.secondary : 1) *
        (flags & PageFlag.releaseNotes ? releaseNotes : 1) *
        (flags & PageFlag.linkList ? WEIGHTS.linkList : 1) *
        (flags & PageFlag.sourceCode ? WEIGHTS.sourceCode : 1) *
        (flags & PageFlag.givesWay && !(flags & SEARCH_OWN_FLAGS) ? WEIGHTS.givesWay : 1) *
        // When an old version is asked for, its pages are wanted although they are copies of current ones.
        (flags & PageFlag.copy && !version && !(ranges && group.secondary) ? WEIGHTS.copy : 1)
      )
    },
    rulesOf: (page) => groups[field(page, PageField.group)]?.rules ?? '',
    isSecondary,
  }
}

function isWithin(ranges: readonly [start: number, end: number][], page: number): boolean {
  return ranges.some(([start, end]) => page >= start && page < end)
}

/** `pt` and `pt-BR` match each other, but `zh-CN` and `zh-TW` do not. A page of unknown language counts as English. */
function speaks({ tag, rules }: PageGroup, wanted: string): boolean {
  const own = tag || rules
  return `${own}-`.startsWith(`${wanted}-`) || wanted.startsWith(`${own}-`)
}

/** Pages are numbered in order of path, so those of a folder, and the page of its name, are ranges of numbers. */
async function rangesUnder(path: string, index: IndexReader): Promise<[start: number, end: number][]> {
  const decoded = path.startsWith('/') ? path : `/${path}`
  const encoded = encodeURI(decoded.replace(/\p{Cs}/gu, ''))
  const ranges: [number, number][] = []
  // The index has each path as the site wrote it, so every usual way to encode this one is looked up.
  for (const base of new Set([encoded, decoded, ...encodingsOf(encoded)])) {
    const pages = ['', '.htm', '.html', '.md'].map((ending) => [base + ending, `${base}${ending}\0`] as const)
    // "0" is the character after "/".
    for (const [first, after] of [[`${base}/`, `${base}0`] as const, ...pages]) {
      ranges.push([await index.firstPageFrom(first), await index.firstPageFrom(after)])
    }
  }
  return ranges.filter(([start, end]) => start < end)
}

/** The path with its escapes in lower case, and with reserved characters such as `@` and `+` encoded too. */
function encodingsOf(encoded: string): string[] {
  return [encoded.replace(/%../g, (code) => code.toLowerCase()), encoded.replace(/[$&+,:;=@]/g, encodeURIComponent)]
}
