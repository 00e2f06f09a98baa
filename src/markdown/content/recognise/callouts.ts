import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { closest, find, findNamed } from '../../html/search.ts'
import type { Node, Tree } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { CALLOUT_KINDS } from '../evidence/vocabulary.ts'
import { Role } from '../plan.ts'

const KINDS = `${CALLOUT_KINDS.replaceAll(' ', '|')}|information|example|bug|failure|question|abstract|idea`
const KIND_IN_CLASS = new RegExp(`(?:^|[\\s_-])(${KINDS})(?:$|\\s)`, 'i')
/** Fumadocs names the kind only in the variable that gives the colour. */
const KIND_IN_STYLE = new RegExp(`--callout-color:[^;]{0,40}?-(${KINDS})\\b`)
/** Nextra states the kind only by a Tailwind colour. These two mean the same on every site. */
const KIND_BY_COLOUR: readonly (readonly [kind: string, classes: RegExp])[] = [
  ['danger', /(?:^|[\s:])bg-red-\d/],
  ['warning', /(?:^|[\s:])bg-(?:yellow|amber|orange)-\d/],
]
const ANY_KIND = new RegExp(`^\\W*(?:${KINDS}|see also)\\W*$`, 'i')
const CALLOUT_ELEMENTS = new Set(['div', 'aside', 'section', 'p', 'blockquote', 'figure'])
/** Tailwind's weights, which are all that marks a title in Fumadocs. */
const HEAVY = /(?:^|\s)font-(?:medium|semibold|bold)(?:$|\s)/
const MAX_TITLE = 200

export const canBeCallout = (tree: Tree, node: Node): boolean => CALLOUT_ELEMENTS.has(tree.name(node))

/** Marks a note, a tip or a warning, and finds its title and its kind. */
export function markCallout(page: PageAnalysis, node: Node): void {
  const { tree } = page
  if (page.text(node) === 0 || findNamed(tree, node, 'h1')) return
  const outer = closest(tree, node, (other) => page.roles[other] === Role.callout)
  if (outer && page.text(outer) === page.text(node)) return
  const start = find(tree, node, (inner) => tree.type(inner) === TEXT && page.text(inner) > 0)
  const isNamedTitle = (inner: Node): boolean =>
    page.has(inner, Sign.title) || (tree.name(inner) === 'p' && HEAVY.test(tree.classes(inner)))
  const isTitle = (inner: Node): boolean =>
    isNamedTitle(inner) || tree.is(inner, HEADING) || ['strong', 'b', 'summary', 'th'].includes(tree.name(inner))
  const title = find(tree, node, (inner) => tree.contains(inner, start) && isTitle(inner))
  const kind = kindToAdd(page, node, title)
  const isTitleBlock =
    isNamedTitle(title) && tree.is(title, BLOCK) && !tree.is(title, HEADING) && page.text(title) < page.text(node)
  if (isTitleBlock) page.assign(title, Role.title, kind && `${kind}: `)
  page.assign(node, Role.callout, isTitleBlock ? undefined : kind)
}

/** On the page only a colour or an icon may tell a warning from a tip. Undefined if the words already do. */
function kindToAdd(page: PageAnalysis, node: Node, title: Node): string | undefined {
  const { tree } = page
  const stated = KIND_IN_CLASS.exec(tree.classes(node)) ?? KIND_IN_STYLE.exec(tree.attribute(node, 'style') ?? '')
  const kind = stated?.[1]?.toLowerCase() ?? KIND_BY_COLOUR.find(([, colour]) => colour.test(tree.classes(node)))?.[0]
  if (!kind) return undefined
  const opening = page.keptText(title || node, MAX_TITLE)
  const words = opening.toLowerCase().replaceAll(' ', '')
  if (title ? words.includes(kind) || ANY_KIND.test(opening) : words.startsWith(kind)) return undefined
  return kind === 'seealso' ? 'See also' : kind.charAt(0).toUpperCase() + kind.slice(1)
}
