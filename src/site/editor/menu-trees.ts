// Merges the menus of many pages into a few trees. A sidebar often shows only the branch that leads to the current
// page, so each page's menu is one part of a tree. A site can have a separate tree for each of its sections.
import { pageIdentity } from '../paths.ts'
import type { MenuLink, Navigation } from './navigation.ts'

/** A page's place in a menu. */
export interface Placement {
  readonly key: string
  readonly text: string
  /** The labels of the groups around the page, outermost first. A page that heads a group is in that group. */
  readonly groups: readonly string[]
}

interface Item {
  readonly label: string
  key?: string
  children: Map<string, Item>
}

type Link = Omit<MenuLink, 'path'> & { readonly key?: string }

const newItem = (label: string): Item => ({ label, children: new Map() })

const isInGroup = ({ groups }: Link): boolean => groups.length > 0

/** Sorts the menus with the most pages and groups to the front, because the first menu of a tree sets its order. */
function fullestFirst(menus: readonly Link[][]): Link[][] {
  const pagesIn = (links: readonly Link[]): number => new Set(links.flatMap(({ key }) => key ?? [])).size
  return menus
    .filter((menu) => pagesIn(menu) > 1)
    .map((menu) => ({ menu, weight: pagesIn(menu) + pagesIn(menu.filter(isInGroup)) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ menu }) => menu)
}

function treeOf(menu: readonly Link[]): Item {
  const root = newItem('')
  for (const { key, text, groups } of menu) {
    let item = root
    for (const label of [...groups, text]) {
      const child = item.children.get(label) ?? newItem(label)
      item.children.set(label, child)
      item = child
    }
    item.key ??= key
  }
  return root
}

/** Adds the items of `other` to `item`, each after the one that it follows in `other`. */
function merge(item: Item, other: Item): void {
  item.key ??= other.key
  const following = new Map<Item | undefined, Item[]>()
  let previous: Item | undefined
  for (const child of other.children.values()) {
    const known = item.children.get(child.label)
    if (known) {
      merge(known, child)
      previous = known
    } else if (following.has(previous)) following.get(previous)?.push(child)
    else following.set(previous, [child])
  }
  const own = [...item.children.values()].flatMap((child) => [child, ...(following.get(child) ?? [])])
  const leading = following.get(undefined) ?? []
  const children = previous ? [...leading, ...own] : [...own, ...leading]
  item.children = new Map(children.map((child) => [child.label, child]))
}

function* itemsBelow(item: Item): Generator<Item> {
  for (const child of item.children.values()) {
    yield child
    yield* itemsBelow(child)
  }
}

/**
 * Where one tree has a page as a leaf and another has it as a top group, moves that group into the first tree. A book's
 * contents may list only chapters, while each chapter's page lists its sections.
 */
function joinTrees(trees: readonly Item[]): void {
  const nested = trees.flatMap((tree) =>
    [...tree.children.values()].flatMap((group) => [...itemsBelow(group)].map((item) => ({ item, tree }))),
  )
  const leaves = new Map(
    nested.flatMap((each) => (each.item.children.size > 0 ? [] : [[each.item.key, each] as const])),
  )
  for (const tree of trees) {
    for (const group of tree.children.values()) {
      const leaf = group.key && group.children.size > 0 ? leaves.get(group.key) : undefined
      if (!leaf || leaf.tree === tree) continue
      merge(leaf.item, group)
      tree.children.delete(group.label)
    }
  }
}

function* placementsIn(item: Item, above: readonly string[]): Generator<Placement> {
  for (const child of item.children.values()) {
    const groups = child.children.size > 0 ? [...above, child.label] : above
    if (child.key !== undefined) yield { key: child.key, text: child.label, groups }
    yield* placementsIn(child, groups)
  }
}

/** Gives each tree as its pages in order. Only links to the pages in `keys` count, and a page can occur several times. */
export function menuTrees(
  navigations: readonly Navigation[],
  keys: ReadonlySet<string>,
  siteName?: string,
): Placement[][] {
  const linksOf = (menu: readonly MenuLink[]): Link[] =>
    menu.flatMap((link) => {
      const key = link.path && pageIdentity(link.path)
      if (key !== undefined && !keys.has(key)) return []
      return { key, text: link.text, groups: link.groups.filter((label) => label !== siteName) }
    })
  const menus = navigations.flat().map(linksOf)
  const trees: Item[] = []
  const treeWith = new Map<string | undefined, Item>()
  const grouped = new Set<string | undefined>()
  for (const links of fullestFirst(menus)) {
    const view = treeOf(links)
    const menu = links.filter(({ key }) => key !== undefined)
    const known = menu.flatMap(({ key }) => treeWith.get(key) ?? [])
    const labels = [...view.children.keys()]
    // Two menus of one tree share no page if each has only its own group open. They still have the same labels.
    const same = trees.find((tree) => {
      const shared = labels.filter((label) => tree.children.has(label)).length
      return known.includes(tree)
        ? shared >= labels.length / 2
        : shared > 1 && shared === labels.length && shared === tree.children.size && links.length > menu.length
    })
    // A menu that mostly repeats known pages is a top bar or a footer, and is skipped. A menu with groups is skipped
    // only if those pages already have groups.
    const repeated = menu.some(isInGroup) ? menu.filter(({ key }) => grouped.has(key)) : known
    if (!same && repeated.length >= menu.length / 2) continue
    if (same) merge(same, view)
    else trees.push(view)
    for (const { key } of menu.filter(isInGroup)) grouped.add(key)
    for (const { key } of menu) if (!treeWith.has(key)) treeWith.set(key, same ?? view)
  }
  joinTrees(trees)
  return trees.map((tree) => [...placementsIn(tree, [])])
}
