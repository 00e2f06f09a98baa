// On a site whose HTML has no menu of its pages, the tables of contents in its text give the order and the groups.
import { pageIdentity } from '../paths.ts'
import type { ContentsList } from './contents-links.ts'
import type { Placement } from './menu-trees.ts'

/** A page as its title and, if it is a table of contents, its lists. */
export interface ContentsPage {
  readonly path: string
  readonly title?: string
  /** True for the generated page of one package, class or function. */
  readonly isGenerated?: boolean
  readonly contents?: readonly ContentsList[]
}

type PagesByKey = ReadonlyMap<string, ContentsPage>

const MAX_DEPTH = 4
/** A page with this many labelled lists divides a site into sections. */
const MIN_LABELS = 3
/** A site's main table of contents lists at least this share of its pages. */
const MIN_SHARE = 0.1

const keysOf = ({ contents = [] }: ContentsPage): string[] => contents.flatMap(({ keys }) => keys)
const labelled = ({ contents = [] }: ContentsPage): ContentsList[] => contents.filter(({ label }) => label)
const isOfReleases = ({ label = '' }: ContentsList): boolean => /release|change ?log/i.test(label)
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/**
 * Follows the tables of contents from the home page down. The labels of the main one become sections, and each further
 * one is a group under its own title. `byKey` has the pages by their identities.
 */
export function contentsTree(byKey: PagesByKey, home: ContentsPage | undefined): Placement[] {
  const main = mainContentsOf(byKey, home)
  const tops = [...new Set([main, home])].filter((page) => page !== undefined)
  const sectionsOf = (top: ContentsPage): ContentsList[] => (labelled(top).length > 1 ? labelled(top) : [])
  // A page that is listed in a section stays there, whichever other page also lists it.
  const reserved = new Set(tops.slice(0, 1).flatMap((top) => sectionsOf(top).flatMap(({ keys }) => keys)))
  const placed = new Map<string, Placement>()
  const place = (page: ContentsPage, groups: readonly string[]): void => {
    const key = pageIdentity(page.path)
    placed.set(key, { key, text: page.title ?? '', groups })
  }

  function placeWithParts(page: ContentsPage, outer: readonly string[], root: string): void {
    const isPart = (key: string): boolean =>
      !placed.has(key) && !reserved.has(key) && mayHead(page, byKey.get(key), root)
    const parts = page.title && outer.length < MAX_DEPTH ? keysOf(page).filter(isPart) : []
    const isGroup = parts.length > (folderOf(page.path) === root ? 1 : 0)
    const groups = isGroup ? [...outer, page.title as string] : outer
    place(page, groups)
    for (const key of isGroup ? parts : [])
      if (!placed.has(key)) placeWithParts(byKey.get(key) as ContentsPage, groups, root)
  }

  for (const top of tops.toReversed()) place(top, [])
  // What only the home page points to, such as "Getting started", comes before all sections.
  const inMain = new Set(main ? keysOf(main) : [])
  for (const key of home?.contents?.find(({ label }) => !label)?.keys ?? []) {
    const page = byKey.get(key)
    if (page && !page.contents && !page.isGenerated && !inMain.has(key)) place(page, [])
  }
  for (const top of tops) {
    const sections = new Set(top === tops[0] ? sectionsOf(top) : [])
    for (const list of (top.contents ?? []).toSorted((a, b) => Number(isOfReleases(a)) - Number(isOfReleases(b)))) {
      for (const key of list.keys) {
        const page = byKey.get(key)
        if (!page || placed.has(key) || (reserved.has(key) && !sections.has(list))) continue
        placeWithParts(page, sections.has(list) ? [list.label as string] : [], folderOf(top.path))
      }
    }
  }
  return [...placed.values()]
}

/** The page beside the home page that lists the most guides, unless the home page has sections of its own. */
function mainContentsOf(byKey: PagesByKey, home: ContentsPage | undefined): ContentsPage | undefined {
  if (home && labelled(home).length >= MIN_LABELS) return undefined
  const linkedFromHome = new Set(home ? keysOf(home) : [])
  const enough = MIN_SHARE * byKey.size
  const candidates = [...byKey].flatMap(([key, page]) => {
    if (!page.contents || page === home || (home && folderOf(page.path) !== folderOf(home.path))) return []
    const hasSections = labelled(page).length >= MIN_LABELS
    const guides = keysOf(page).filter((listed) => byKey.has(listed) && !byKey.get(listed)?.isGenerated).length
    // A plain list that the home page links to is one of its sections.
    return guides >= enough && (hasSections || !linkedFromHome.has(key)) ? { page, hasSections, guides } : []
  })
  return candidates.sort((a, b) => Number(b.hasSections) - Number(a.hasSections) || b.guides - a.guides)[0]?.page
}

/** Whether a listed page can be a part of the page that lists it. In another folder it is a dependency or a user. */
function mayHead(page: ContentsPage, listed: ContentsPage | undefined, root: string): boolean {
  if (!listed) return false
  const folder = folderOf(page.path)
  if (folder !== root) return listed.path.startsWith(folder)
  const isBelow = pageIdentity(listed.path).startsWith(`${pageIdentity(page.path)}/`)
  return isBelow || folderOf(listed.path) === root
}
