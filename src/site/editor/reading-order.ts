// Puts pages in the order and the groups of the site's menus, or of its tables of contents where those list far more.
// A page that neither lists is grouped by its folder.

import { groupBy } from '../group-by.ts'
import { pageIdentity } from '../paths.ts'
import { mapInSteps, type Task } from '../turns.ts'
import { type ContentsPage, contentsTree } from './contents-tree.ts'
import { folderGroups } from './folder-groups.ts'
import { withGuidesFirst } from './guides-first.ts'
import { entryPageOf, homeOf } from './listed-page.ts'
import { menuTrees } from './menu-trees.ts'
import type { Navigation } from './navigation.ts'
import { choosePlacements, menuGroups, withDistinctSections } from './placements.ts'
import { tally } from './tally.ts'

type Grouped<Page> = Page & { readonly groups: readonly string[] }

/** Numbers the pages in the order in which menus first link to them. The home page's menus come first. */
export function firstMentions(navigations: readonly Navigation[]): Map<string, number> {
  const mentions = new Map<string, number>()
  for (const { path } of navigations.flat(2)) {
    if (path && !mentions.has(pageIdentity(path))) mentions.set(pageIdentity(path), mentions.size)
  }
  return mentions
}

/** Brings each group's pages together, where the first of them stands. */
function gather<Page>(pages: readonly Grouped<Page>[], depth: number): Grouped<Page>[] {
  const runs = groupBy(pages, (page) => page.groups[depth] ?? page)
  return [...runs].flatMap(([label, run]) => (typeof label === 'string' ? gather(run, depth + 1) : run))
}

/** The pages with their groups, in reading order. Those in no menu keep their order, after the others. */
export function* inReadingOrder<Page extends ContentsPage>(
  pages: readonly Page[],
  navigations: readonly Navigation[],
  siteName?: string,
): Task<Grouped<Page>[]> {
  const byKey = groupBy(pages, ({ path }) => pageIdentity(path))
  const home = entryPageOf(pages)
  const byFolder = folderGroups(new Map([...byKey].map(([key, [page]]) => [key, page?.title])))
  yield
  const menus = withDistinctSections(menuTrees(navigations, new Set(byKey.keys()), siteName), byFolder)
  yield
  const contents = contentsTree(new Map([...byKey].map(([key, [page]]) => [key, page as Page])), home)
  const followsContents = contents.length > 2 * new Set(menus.flat().map(({ key }) => key)).size && contents.length > 1
  const trees = followsContents ? [contents] : menus
  yield
  const placements = choosePlacements(trees, firstMentions(navigations))
  yield
  const byMenu = menuGroups(placements, byKey.keys())

  const keys = new Set([...placements.keys(), ...firstMentions(navigations.slice(0, 1)).keys(), ...byKey.keys()])
  const stated = new Map([...keys].map((key) => [key, byMenu(key)]))
  const menusHaveGroups = [...stated.values()].some(({ length }) => length > 0)
  yield
  const folderSizes = tally([...byKey.keys()].map((key) => byFolder(key)[0]))
  const [homeFolder] = home ? byFolder(pageIdentity(home.path)) : []
  const groupedByKey = yield* mapInSteps(stated, ([key, inMenu]) => {
    const inFolder = byFolder(key)
    // If the site has groups of its own, a folder with only one page does not get a section.
    const isStray = menusHaveGroups && folderSizes.get(inFolder[0] ?? '') === 1
    const isBesideHome = menusHaveGroups && inFolder.length === 1 && inFolder[0] === homeFolder
    const groups = inMenu.length > 0 || isStray || isBesideHome ? inMenu : inFolder
    return (byKey.get(key) ?? []).filter((page) => page !== home).map((page) => ({ groups, ...page }))
  })
  // The owner's own menu decides where a generated page stands.
  const isInMenu = ({ path }: ContentsPage): boolean => !followsContents && placements.has(pageIdentity(path))
  const grouped = withGuidesFirst(groupedByKey.flat(), (page) => page.isGenerated === true && !isInMenu(page))
  // Pages in no group stay in front if they come before the first group, and else go to the end.
  const firstGroup = grouped.findIndex(({ groups }) => groups.length > 0)
  const leading = firstGroup < 0 ? grouped : grouped.slice(0, firstGroup)
  const sections = groupBy(grouped.slice(leading.length), ({ groups }) => groups[0])
  return [
    ...(home ? [{ ...home, groups: [] }] : []),
    ...leading,
    ...[...sections].flatMap(([name, section]) => (name ? gather(withOwnPageFirst(section), 1) : [])),
    ...(sections.get(undefined) ?? []),
  ]
}

/** Moves the page that the others of a section are below, such as a blog's list of posts, to its start. */
function withOwnPageFirst<Page extends ContentsPage>(section: readonly Page[]): readonly Page[] {
  const own = homeOf(section)
  return own ? [own, ...section.filter((page) => page !== own)] : section
}
