// Gives each page its groups, from the menu trees that name it or the folders around it.
import { groupBy } from '../group-by.ts'
import { foldersAbove } from './listed-page.ts'
import type { Placement } from './menu-trees.ts'
import { commonest } from './tally.ts'

type Groups = readonly string[]
type PlacementTree = readonly Placement[]
type Placements = ReadonlyMap<string, Placement & { readonly tree: PlacementTree }>

const startsWith = (groups: Groups, start: Groups): boolean => start.every((label, at) => label === groups[at])

/** If the sidebars of two folders have a group of the same name, puts each sidebar under the name of its folder. */
export function withDistinctSections(
  trees: readonly PlacementTree[],
  folderGroups: (key: string) => Groups,
): PlacementTree[] {
  const named = trees.map((tree) => ({ tree, name: commonest(tree.map(({ key }) => folderGroups(key)[0])) }))
  const uses = named.flatMap(({ tree, name }) => tree.map(({ groups }) => ({ label: groups[0], name })))
  const clashes = new Set(
    [...groupBy(uses, ({ label }) => label)].flatMap(([label, each]) =>
      label && each.some(({ name }) => name !== each[0]?.name) ? label : [],
    ),
  )
  return named.map(({ tree, name }) =>
    name && tree.some(({ groups }) => clashes.has(groups[0] ?? ''))
      ? tree.map((place) => ({ ...place, groups: [name, ...place.groups.filter((label) => label !== name)] }))
      : tree,
  )
}

/** Chooses one place for each page that a menu lists. The trees are ordered by where `mentions` first links to them. */
export function choosePlacements(trees: readonly PlacementTree[], mentions: ReadonlyMap<string, number>): Placements {
  // A page's first place wins, unless a later one is deeper in the same group. A closed group often links to its first
  // page, which really belongs further inside.
  const better = (a: Placement, b: Placement): Placement =>
    b.groups.length > a.groups.length && startsWith(b.groups, a.groups) ? b : a
  const chosen = new Set(Array.from(groupBy(trees.flat(), ({ key }) => key).values(), (each) => each.reduce(better)))
  // Every sidebar may link to the home page, so that link does not count for the sidebar's rank.
  const rankOf = (tree: PlacementTree): number =>
    tree.reduce((rank, { key }) => (key ? Math.min(rank, mentions.get(key) ?? rank) : rank), mentions.size)
  const ranked = trees.map((tree) => ({ tree, rank: rankOf(tree) })).sort((a, b) => a.rank - b.rank)
  return new Map(
    ranked.flatMap(({ tree }) =>
      tree.filter((place) => chosen.has(place)).map((place) => [place.key, { tree, ...place }] as const),
    ),
  )
}

/** For each folder, the groups that are common to those of its pages that menus list. */
function sharedGroups(placements: Placements): Map<string, Groups> {
  const shared = new Map<string, Groups>()
  for (const { key, groups } of placements.values()) {
    for (const folder of [key, ...foldersAbove(key)]) {
      const before = shared.get(folder) ?? groups
      const differs = before.findIndex((label, at) => label !== groups[at])
      shared.set(folder, differs < 0 ? before : before.slice(0, differs))
    }
  }
  return shared
}

/** The folders that a menu shows closed: it lists the folder's own page in a group, and none of the pages inside. */
function closedFolders(placements: Placements, keys: Iterable<string>): Set<string> {
  const closed = new Set([...keys].flatMap(foldersAbove).filter((folder) => placements.get(folder)?.groups.length))
  for (const { key, tree } of placements.values()) {
    for (const folder of foldersAbove(key)) if (placements.get(folder)?.tree === tree) closed.delete(folder)
  }
  return closed
}

/** Gives a page's groups: those that a menu states, else those of its neighbours in the folder, else none. */
export function menuGroups(placements: Placements, keys: Iterable<string>): (key: string) => Groups {
  const shared = sharedGroups(placements)
  const closed = closedFolders(placements, keys)
  return function groupsOf(key): Groups {
    const own = placements.get(key)
    const placed = own?.groups ?? []
    const groups = own && closed.has(key) && placed.at(-1) !== own.text ? [...placed, own.text] : placed
    const folders = foldersAbove(key)
    // The pages of a closed folder go under the group of the folder's own page, followed by any groups of their own.
    const parent = folders.find((folder) => closed.has(folder))
    const outer = parent ? groupsOf(parent) : []
    const inner = groups.filter((label) => !outer.includes(label))
    if (outer.length + inner.length > 0) return [...outer, ...inner]
    return [key, ...folders].map((folder) => shared.get(folder)).find((each) => each?.length) ?? []
  }
}
