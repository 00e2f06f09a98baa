// Decides what an index lists, in which order, in which groups and in which words.

import { groupBy } from '../group-by.ts'
import { pageIdentity } from '../paths.ts'
import { type Entry, inTreeOrder } from '../store/entry.ts'
import { mapInSteps, type Task } from '../turns.ts'
import { mainLanguageOf, translationLabels, UNTRANSLATED } from './languages.ts'
import { foldersAbove, type ListedPage } from './listed-page.ts'
import type { Navigation } from './navigation.ts'
import type { PageKind } from './page-kind.ts'
import { firstMentions, inReadingOrder } from './reading-order.ts'
import { tally } from './tally.ts'
import { otherVersionsOf } from './versions.ts'
import { type Wording, wordingOf } from './wording.ts'

type ArrangedEntry = Omit<Entry, 'link' | 'modified'>
type OptionalMarks = Pick<Entry, 'optional' | 'secondary'>

export interface Arrangement {
  readonly siteName?: string
  readonly description?: string
  readonly language?: string
  /** In reading order: the main pages, and then each optional set, which starts with the page that llms.txt links to. */
  readonly entries: readonly ArrangedEntry[]
}

const UNLISTED_KINDS: ReadonlySet<PageKind | undefined> = new Set(['error', 'search', 'template'])

/** So many pages with the same few words and no heading are stubs that a script would fill. */
const MIN_STUBS = 20

const OPTIONAL_KINDS: ReadonlyMap<PageKind | undefined, string> = new Map([
  ['releases', 'Release notes'],
  ['index', 'Indexes'],
  ['tags', 'Tags'],
  ['source', 'Source code'],
])

/**
 * Arranges a site's pages. `navigations` start with the home page's. `isOrdered` says that the order of `pages` is
 * the owner's, as that of `site.pages` or a sitemap is.
 */
export function* arrange(
  pages: readonly ListedPage[],
  navigations: readonly Navigation[],
  isOrdered = false,
): Task<Arrangement> {
  const shortTexts = tally(pages.map(({ facts }) => facts.shortText))
  const isStub = ({ facts }: ListedPage): boolean => (shortTexts.get(facts.shortText ?? '') ?? 0) >= MIN_STUBS
  const content = pages.filter((page) => !UNLISTED_KINDS.has(page.facts.kind) && !isStub(page))
  const listed = isOrdered ? content : inTreeOrder(content)
  yield
  const language = mainLanguageOf(listed)
  const translations = groupBy(listed, translationLabels(listed, language))
  yield
  const versions = otherVersionsOf(translations.get(undefined) ?? [])
  const current = (translations.get(undefined) ?? []).filter((page) => !versions.has(page))
  yield
  const wording = wordingOf(current)
  yield
  const sets = optionalSetsOf(current)

  const mentions = firstMentions(navigations)
  const optionalSet = (members: readonly ListedPage[], words: Wording, marks: OptionalMarks): Task<ArrangedEntry[]> =>
    mapInSteps(withEntryPageFirst(members, mentions), (page) => ({ ...entryOf(page, words), ...marks }))
  const main = yield* mapInSteps(sets.get(undefined) ?? [], (page) => ({
    contents: page.facts.contents,
    isGenerated: page.facts.kind === 'reference',
    ...entryOf(page, wording),
  }))
  const ordered = yield* inReadingOrder(main, navigations, wording.siteName)
  const parts: ArrangedEntry[][] = [ordered.map(({ contents: _, isGenerated: __, ...entry }) => entry)]
  for (const optional of OPTIONAL_KINDS.values()) {
    parts.push(yield* optionalSet(sets.get(optional) ?? [], wording, { optional }))
  }
  const copiesLast = [...translations].sort(([a], [b]) => Number(a === UNTRANSLATED) - Number(b === UNTRANSLATED))
  for (const [optional, edition] of [...groupBy(versions.keys(), (page) => versions.get(page)), ...copiesLast]) {
    if (!optional) continue
    yield
    parts.push(yield* optionalSet(edition, wordingOf(edition, wording), { optional, secondary: true }))
  }
  return { siteName: wording.siteName, description: wording.siteDescription, language, entries: parts.flat() }
}

function entryOf(page: ListedPage, wording: Wording): ArrangedEntry {
  return { path: page.path, ...wording.of(page), language: page.language }
}

/** Groups pages by the label of their optional set. The main pages are under `undefined`. */
function optionalSetsOf(pages: readonly ListedPage[]): Map<string | undefined, readonly ListedPage[]> {
  // In a folder that is nearly all release notes, the few other pages count as release notes too.
  const inReleaseFolders = new Set(
    [...groupBy(pages, ({ path }) => path.slice(0, path.lastIndexOf('/')))]
      .filter(
        ([folder, all]) => folder && all.filter(({ facts }) => facts.kind === 'releases').length > 0.8 * all.length,
      )
      .flatMap(([, all]) => all),
  )
  const sets = groupBy(pages, (page) => OPTIONAL_KINDS.get(inReleaseFolders.has(page) ? 'releases' : page.facts.kind))
  // If a site is nothing but a changelog, the changelog is its main content.
  const hasContent = sets.get(undefined)?.some(({ path }) => pageIdentity(path) !== '')
  return hasContent ? sets : new Map([[undefined, pages]])
}

/** Moves the page that is nearest to the root to the front. Among equals, the one that menus link to first wins. */
function withEntryPageFirst(pages: readonly ListedPage[], mentions: ReadonlyMap<string, number>): ListedPage[] {
  const ranked = pages.map((page) => {
    const key = pageIdentity(page.path)
    return { page, rank: foldersAbove(key).length * (mentions.size + 1) + (mentions.get(key) ?? mentions.size) }
  })
  if (ranked.length === 0) return []
  const first = ranked.reduce((a, b) => (b.rank < a.rank ? b : a)).page
  return [first, ...pages.filter((page) => page !== first)]
}
