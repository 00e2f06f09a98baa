// Controls that generators set beside code and members, and that are neither buttons nor named as controls.
import { TEXT } from '../../html/names.ts'
import { nextSibling, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

const COPY_LABEL = /^(?:Copy(?: (?:code|snippet|command|text))?(?: to clipboard)?|Copied(?: to clipboard)?!?)$/i
const SOURCE_LINK = /^\[?(?:source|src)\]?$/i
const TOGGLE = /^(?:expand|collapse|toggle|hide)(?: (?:description|all|details))?$/i
/** The most text that a bar above code has: a file's name, a language and a few labels. */
const MAX_BAR = 80
const MAX_WRAPPERS = 3
const MAX_SIBLINGS = 4

export function dropCodeControls(page: PageAnalysis): void {
  const { tree } = page
  for (const block of page.keptWith(Sign.code)) if (page.text(block) > 0) dropCopyLabels(page, block)
  for (const link of page.keptWith(Sign.sourceLink)) dropSourceLink(page, link)
  // The summary of a part that is already open only closes it.
  for (const summary of page.keptWith(Sign.summary)) {
    if (tree.hasAttribute(tree.parent(summary), 'open') && TOGGLE.test(textOf(tree, summary, MAX_BAR)))
      page.drop(summary)
  }
}

/** Drops "Copy" and "Copied!" where they stand in a wrapper that holds little but the code. */
function dropCopyLabels(page: PageAnalysis, block: Node): void {
  const { tree } = page
  let node = block
  for (let level = 0; level < MAX_WRAPPERS; level++, node = tree.parent(node)) {
    const parent = tree.parent(node)
    const extra = page.text(parent) - page.text(node)
    if (!parent || extra > MAX_BAR) return
    if (extra === 0) continue
    for (const step of [previousSibling, nextSibling]) {
      let side = step(tree, node)
      for (let count = 0; side && count < MAX_SIBLINGS; count++, side = step(tree, side)) dropCopyText(page, side)
    }
  }
}

function dropCopyText(page: PageAnalysis, root: Node): void {
  const { tree } = page
  for (let node = root + 1; node < tree.end(root); node++) {
    if (tree.type(node) !== TEXT || page.text(tree.parent(node)) !== page.text(node)) continue
    const holder = tree.name(tree.parent(node))
    const isLabel = holder === 'span' || holder === 'div' || holder === 'a' || holder.includes('-')
    // In capitals it is the name of a command, as in SQL or a Dockerfile.
    const text = textOf(tree, node)
    if (isLabel && COPY_LABEL.test(text) && text !== 'COPY') page.drop(tree.parent(node))
  }
}

/** Drops a member's link to its line in a source listing, with the dot before it. */
function dropSourceLink(page: PageAnalysis, node: Node): void {
  const { tree } = page
  const link = tree.name(node) === 'a' ? node : tree.parent(node)
  if (tree.name(link) !== 'a' || !SOURCE_LINK.test(textOf(tree, link, MAX_BAR))) return
  page.drop(link)
  const before = previousSibling(tree, link)
  if (tree.type(before) === TEXT && /^[·|]$/.test(textOf(tree, before))) page.drop(before)
}
