import type { Matcher } from '../html/match.ts'
import { findOutermost } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { type Plan, Role } from './plan.ts'

/** Decides what to write of a page. */
export function analyse(tree: Tree, select: Matcher | undefined, remove: Matcher | undefined): Plan {
  const roles = new Uint8Array(tree.size)
  const isMain = (node: Node): boolean => tree.name(node) === 'main' || tree.attribute(node, 'role') === 'main'
  const chosen = select ? findOutermost(tree, 0, select) : []
  const roots = chosen.length > 0 || !tree.isDocument ? chosen : findOutermost(tree, 0, isMain)
  for (let node = 1; node < tree.size; node++) {
    const isHidden = (tree.attribute(node, 'hidden') ?? tree.attribute(node, 'data-agentlane-ignore')) !== undefined
    const isChrome = tree.isDocument && (tree.name(node) === 'nav' || tree.name(node) === 'footer')
    if (isHidden || isChrome || remove?.(node)) roles[node] = Role.dropped
  }
  return { roots: roots.length > 0 ? roots : [0], roles, labels: new Map() }
}
