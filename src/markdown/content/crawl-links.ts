// The links that a crawl may follow.
import type { Node, Tree } from '../html/tree.ts'
import type { UrlResolver } from '../urls.ts'

/** With these, Rails, Turbo, htmx and Unpoly make a link change something, such as delete a record. */
const ACTION_ATTRIBUTES = [
  'data-method',
  'data-confirm',
  'data-turbo-method',
  'data-turbo-confirm',
  'hx-confirm',
  'hx-delete',
  'hx-patch',
  'hx-post',
  'hx-put',
  'up-confirm',
  'up-method',
]

const hasRelation = (tree: Tree, node: Node, relation: string): boolean =>
  tree
    .attribute(node, 'rel')
    ?.toLowerCase()
    .split(/[\s,]+/)
    .includes(relation) ?? false

function targetOf(tree: Tree, node: Node): string | undefined {
  const name = tree.name(node)
  if (name === 'frame' || name === 'iframe') return tree.attribute(node, 'src')
  const isLink = name === 'a' || name === 'area' || (name === 'link' && hasRelation(tree, node, 'next'))
  return isLink ? tree.attribute(node, 'href') : undefined
}

const mayBeAction = (tree: Tree, node: Node): boolean =>
  hasRelation(tree, node, 'nofollow') ||
  ACTION_ATTRIBUTES.some((name) => tree.hasAttribute(node, name)) ||
  /\bconfirm\s*\(/.test(tree.attribute(node, 'onclick') ?? '')

/** Each distinct URL of the document's links and frames. A URL that any link marks as an action is left out. */
export function crawlLinks(tree: Tree, resolveUrl: UrlResolver): string[] {
  const [links, actions] = [new Set<string>(), new Set<string>()]
  for (let node = 1; node < tree.size; node++) {
    const target = targetOf(tree, node)
    const url = target === undefined ? undefined : resolveUrl(target)
    if (!url) continue
    if (mayBeAction(tree, node)) actions.add(url)
    else links.add(url)
  }
  return [...links].filter((url) => !actions.has(url))
}
