import type { Matcher } from '../html/match.ts'
import { findOutermost } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { dropChrome } from './chrome.ts'
import { dropControls } from './controls.ts'
import { findFeatures } from './features.ts'
import { pairFootnotes } from './footnotes.ts'
import { findFormulas } from './formulas.ts'
import { dropHidden } from './hidden.ts'
import { dropLinkBars } from './link-bars.ts'
import { findOutline } from './outline.ts'
import { type Plan, Role } from './plan.ts'
import { Survey } from './survey.ts'
import { labelTabs } from './tabs.ts'
import { IGNORED } from './vocabulary.ts'

export interface Overrides {
  select?: Matcher
  remove?: Matcher
}

/** Decides what to write of a page. An element keeps the first role that it is given, so the order matters. */
export function analyse(tree: Tree, title: string, { select, remove }: Overrides): Plan {
  const page = new Survey(tree)
  for (const node of page.withSign(IGNORED)) page.drop(node)
  if (remove) for (const node of findOutermost(tree, 0, remove)) page.drop(node)
  const selected = select ? findOutermost(tree, 0, select) : []
  let roots = selected.filter((node) => !isRemoved(page, node))

  findFormulas(page)
  labelTabs(page)
  dropHidden(page)
  dropControls(page)
  if (selected.length > 0) {
    // What is asked for by name is written even if it is hidden.
    for (const root of roots) if (page.roles[root] === Role.dropped) page.roles[root] = Role.none
  } else if (tree.isDocument) {
    const outline = findOutline(page, title)
    dropChrome(page, outline)
    dropLinkBars(page, outline)
    roots = outline.roots
  } else roots = [0]

  const isInRoots = new Uint8Array(tree.size)
  for (const root of roots) isInRoots.fill(1, root, tree.end(root))
  pairFootnotes(page, (node) => isInRoots[node] === 1 && page.isKept(node))
  findFeatures(page)
  return { roots, roles: page.roles, labels: page.labels }
}

function isRemoved({ tree, roles }: Survey, start: Node): boolean {
  for (let node = start; node; node = tree.parent(node)) if (roles[node] === Role.dropped) return true
  return false
}
