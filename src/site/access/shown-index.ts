// An index and its pages as one visitor may see them, given the site's verdicts.
import { homeOf } from '../editor/listed-page.ts'
import type { StoredPage } from '../store/contents.ts'
import { type Entry, type SiteIndex, titleOf } from '../store/entry.ts'
import { type GivenPage, isGiven, type Verdict } from './ask-site.ts'

/** The index shortens titles. The indexed title is shown only if the title that the visitor got contains it. */
const titleIn = ({ title }: GivenPage, indexed = ''): string | undefined =>
  indexed && title?.includes(indexed) ? indexed : title

export function shownPage(page: StoredPage, verdict: Verdict): StoredPage | undefined {
  if (verdict.kind !== 'changed') return verdict.kind === 'same' ? page : undefined
  const title = titleOf({ path: page.path, title: titleIn(verdict.given, page.title) })
  return { ...page, title, text: verdict.given.text }
}

/** `verdicts` are those of the index's entries, in order. A page without one has given no answer yet. */
export function shownIndex(
  index: SiteIndex,
  verdicts: readonly (Verdict | undefined)[],
  whyUnknown: SiteIndex['cut'],
): SiteIndex {
  if (verdicts.every((verdict) => verdict?.kind === 'same')) return index
  // The names of groups may come from a page that this visitor is refused, such as a table of contents.
  const keepsGroups = verdicts.every((verdict) => !verdict || isGiven(verdict))
  const entries = index.entries.flatMap((entry, at): Entry | [] => {
    const verdict = verdicts[at]
    if (!verdict || !isGiven(verdict)) return []
    const groups = keepsGroups ? entry.groups : undefined
    if (verdict.kind !== 'changed') return { ...entry, groups }
    return { ...entry, groups, title: titleIn(verdict.given, entry.title), description: verdict.given.description }
  })
  // The site's name and summary come from its home page.
  const home = homeOf(index.entries)
  const knowsHome = home !== undefined && verdicts[index.entries.indexOf(home)]?.kind === 'same'
  const isClosed = entries.length <= 1 && entries.length < index.entries.length
  return {
    entries,
    language: index.language,
    ...(knowsHome && { siteName: index.siteName, description: index.description }),
    cut: index.cut ?? (verdicts.includes(undefined) ? whyUnknown : isClosed ? 'login' : undefined),
  }
}
