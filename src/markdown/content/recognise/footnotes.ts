import { closest, findNamed, findOutermost, firstChild, nextSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const MAX_LABEL = 24
const BACK_ARROW = /^[↩↑^⏎⤴]/

const bare = (text: string): string => text.replace(/^[[( ]+|[\])., ]+$/g, '')

/** Pairs footnotes with their references. A note or a reference that lacks the other stays as it is. */
export function pairFootnotes(page: PageAnalysis): void {
  const { tree } = page
  const taken = new Set<string>()
  const references = new Set<Node>()
  const notes: Node[] = []

  for (const link of page.keptWith(Sign.link)) {
    const note = noteFor(page, link)
    if (!note || !page.isKept(note) || !page.isKept(link)) continue
    const text = bare(textOf(tree, link))
    if (page.roles[note] === Role.none) {
      let label = /^[\w-]+$/.test(text) && !taken.has(text) ? text : String(taken.size + 1)
      while (taken.has(label)) label += 'a'
      taken.add(label)
      page.assign(note, Role.note, label)
      dropOwnLabel(page, note, text)
      notes.push(note)
    }
    if (page.roles[note] !== Role.note) continue
    const parent = tree.parent(link)
    const isWrapped = tree.name(parent) === 'sup' && page.text(parent) <= page.text(link) + 2
    page.assign(isWrapped ? parent : link, Role.noteReference, page.labels.get(note))
    references.add(link).add(parent)
  }

  for (const note of notes) {
    for (const link of findOutermost(tree, note, (inner) => tree.name(inner) === 'a')) {
      const href = tree.attribute(link, 'href') ?? ''
      if (!href.startsWith('#') || references.has(link)) continue
      if (references.has(page.byId(href.slice(1))) || BACK_ARROW.test(textOf(tree, link))) page.drop(link)
    }
  }
}

/** The footnote that a link refers to, or 0. */
function noteFor(page: PageAnalysis, link: Node): Node {
  const { tree } = page
  const isRaised = tree.name(tree.parent(link)) === 'sup' || tree.name(link + 1) === 'sup'
  if (!(isRaised || page.has(link, Sign.footnote)) || page.text(link) === 0 || page.text(link) > MAX_LABEL) return 0
  const href = tree.attribute(link, 'href')
  const target = href?.startsWith('#') ? page.byId(href.slice(1)) : 0
  const name = tree.name(target)
  if (!['li', 'dt', 'div', 'aside', 'p'].includes(name) || tree.contains(target, link)) return 0
  const list = tree.parent(target)
  const isNote = [target, list, tree.parent(list)].some((node) => page.has(node, Sign.footnote))
  if (!isNote && !(name === 'li' && isRaised && target > link)) return 0
  if (
    closest(tree, target, (outer) => tree.name(outer) === 'td') ||
    closest(tree, link, (outer) => tree.name(outer) === 'pre')
  )
    return 0
  if (name !== 'dt') return target
  const definition = nextSibling(tree, target)
  if (tree.name(definition) !== 'dd') return 0
  page.drop(target)
  return definition
}

/** Drops the number that a note starts with, and the list of links back that some generators put there. */
function dropOwnLabel(page: PageAnalysis, note: Node, label: string): void {
  const { tree } = page
  let first = firstChild(tree, note)
  if (tree.name(first) === 'p' && !findNamed(tree, first, 'p')) first = firstChild(tree, first)
  for (let count = 0; count < 2 && tree.isElement(first); count++, first = nextSibling(tree, first)) {
    const isBack = /back-?(?:ref|link)/.test(tree.attribute(first, 'class') ?? '')
    if (isBack || (count === 0 && bare(textOf(tree, first)) === label)) page.drop(first)
  }
  // Asciidoctor writes the full stop after the number as part of the note's text.
  const rest = nextSibling(tree, firstChild(tree, note))
  if (tree.isText(rest) && !page.isKept(firstChild(tree, note)) && tree.raw(rest).startsWith('. '))
    page.assign(rest, Role.replaced, tree.text(rest).slice(2))
}
