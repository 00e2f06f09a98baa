import { escapeDestination, escapeInline } from '../escape.ts'
import { findNamed, findOutermost, textOf } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { textLink, titleSuffix } from './links.ts'
import type { Renderer } from './renderer.ts'

/** Lazy loaders keep the image in one of the first of these, and a placeholder in `src`. */
const SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'src']
const SOURCE_SETS = ['data-srcset', 'data-lazy-srcset', 'srcset']

const EMOJI = /^\p{Extended_Pictographic}[^\p{L}\p{N}]*$/u

const EMBED_NAMES: Record<string, string> = { video: 'Video', audio: 'Audio' }

/** Tracking pixels and spacers. */
function isSpeck(tree: Tree, node: Node): boolean {
  return ['width', 'height'].every((side) => /^[01](?:px)?$/.test(tree.attribute(node, side) ?? ''))
}

function source(out: Renderer, node: Node): string | undefined {
  for (const name of SOURCES) {
    const value = out.tree.attribute(node, name)?.trim()
    const url = value && out.resolveUrl(value)
    if (url) return url
  }
  for (const name of SOURCE_SETS) {
    const first = out.tree.attribute(node, name)?.trim().split(/\s/, 1)[0]?.replace(/,$/, '')
    const url = first && out.resolveUrl(first)
    if (url) return url
  }
  return undefined
}

/** The URL of the first `<source>` in a picture, video or audio element. */
function alternative(out: Renderer, parent: Node): string | undefined {
  const node = findNamed(out.tree, parent, 'source')
  return node ? source(out, node) : undefined
}

export function image(out: Renderer, node: Node): void {
  const { tree, line } = out
  const alt = tree.attribute(node, 'alt') ?? ''
  if (!alt && isSpeck(tree, node) && tree.attribute(node, 'data-src') === undefined) return
  const parent = tree.parent(node)
  // A picture's sources are those of its first image.
  const isInPicture =
    tree.name(parent) === 'picture' &&
    node > parent + 1 &&
    node - parent < 64 &&
    findNamed(tree, parent, 'img') === node
  const url = source(out, node) ?? (isInPicture ? alternative(out, parent) : undefined)
  const isEmoji = alt.charAt(0) > '~' && EMOJI.test(alt)
  if (!url || isEmoji) line.text(alt)
  else {
    const suffix = titleSuffix(tree.attribute(node, 'title'), () => alt)
    line.markup(`![${escapeInline(alt).replaceAll('\\|', '|')}](${escapeDestination(url)}${suffix})`)
  }
}

/** An inline drawing has no URL, so what can be kept is its name, where it is more than an icon beside some text. */
export function vectorImage(out: Renderer, node: Node): void {
  const { tree, line } = out
  const isDropped = (inner: Node): boolean => out.isDropped(inner)
  const isLabel = (inner: Node): boolean => tree.name(inner) === 'text' || tree.name(inner) === 'foreignobject'
  const labels = findOutermost(tree, node, (inner) => isLabel(inner) || isDropped(inner))
    .map((label) => (isDropped(label) ? '' : textOf(tree, label, Number.POSITIVE_INFINITY, isDropped)))
    .filter(Boolean)
  const title = findNamed(tree, node, 'title')
  const name = tree.attribute(node, 'aria-label') ?? (title && !out.isDropped(title) ? textOf(tree, title) : '')
  const standsAlone = line.isEmpty && (out.blocks.isCell || tree.attribute(node, 'role') === 'img')
  // Without its lines and arrows, a diagram's labels would read as a sentence that the page does not say.
  if (labels.length > 1 && !line.isInLink && out.headingLevel === 0)
    line.text(` (Diagram${name ? ` “${name}”` : ''}, labels only: ${labels.join(' · ')}) `)
  else if (standsAlone || labels.length > 0) line.text(` ${[name, ...labels].join(' ')} `)
}

export function embed(out: Renderer, node: Node): void {
  const { tree, line } = out
  const data = tree.attribute(node, 'data')
  const url = source(out, node) ?? (data ? out.resolveUrl(data) : alternative(out, node))
  if (!url) {
    if (tree.name(node) === 'object') out.children(node)
    return
  }
  if (isSpeck(tree, node)) return
  const name = tree.attribute(node, 'title')?.trim() || tree.attribute(node, 'aria-label')?.trim()
  line.space()
  textLink(out, name || EMBED_NAMES[tree.name(node)] || 'Embedded content', url)
  line.space()
}

/** A link to the document that a script would show here. */
export function viewer(out: Renderer, node: Node): void {
  const url = out.resolveUrl(out.labelOf(node))
  if (!url) return
  const isGist = out.tree.name(node) === 'script' && out.tree.attribute(node, 'src')?.startsWith(out.labelOf(node))
  out.endBlock()
  textLink(out, isGist ? 'Embedded code' : 'API specification', url)
  out.endBlock()
}
