import { BLOCK, HEADING } from '../../html/elements.ts'
import { closest, firstChild, nextSibling, oncePerNode, previousSibling, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { countPrices } from './cards.ts'
import type { PageAnalysis } from './page-analysis.ts'
import { FRAME_SIGNS, Sign } from './signs.ts'

const NEVER_CONTENT = [...FRAME_SIGNS, Sign.overlay, Sign.status, Sign.form, Sign.advertisement]
const CONTROL_OF_MORE = /\?$|\b(?:more|show|expand|answer|solution|details)\b/i
/** A card or a price plan may have these fields without being a form to fill in. */
const CHOICE_FIELD = /^(?:hidden|radio|submit|number)$/i
/** Where a control names what it shows: ARIA, a link, Bootstrap and Flowbite. */
const TARGETS = ['aria-controls', 'href', 'data-bs-target', 'data-target', 'data-collapse-toggle']
const MIN_TEXT = 12
const MIN_ANSWER = 30
const MAX_LABEL = 60
const MAX_QUESTION = 200
/** Hidden sentences of this length are content wherever they stand. */
const LONG_PROSE = 600

/** Gives a test of whether a hidden element is content that a click or a script shows. */
export function foldTest(page: PageAnalysis): (node: Node) => boolean {
  const { tree } = page
  const firstClass = oncePerNode((node) => /\S+/.exec(tree.classes(node))?.[0] ?? '')
  let controlled: Set<string | undefined> | undefined
  let targets: Set<string | undefined> | undefined

  const isShown = (node: Node): boolean => node !== 0 && page.isKept(node) && page.text(node) > 0
  const isForTyping = (field: Node): boolean =>
    tree.name(field) !== 'select' && !CHOICE_FIELD.test(tree.attribute(field, 'type') ?? '')

  function isControlled(node: Node): boolean {
    if (tree.attribute(node, 'role') === 'region' && tree.hasAttribute(node, 'aria-labelledby')) return true
    const id = tree.attribute(node, 'id')
    if (!id) return false
    const unfolds = (control: Node): boolean =>
      tree.hasAttribute(control, 'aria-expanded') && !tree.hasAttribute(control, 'aria-haspopup')
    const controls = (): Node[] => [...page.withSign(Sign.button), ...page.withSign(Sign.link)]
    controlled ??= new Set(
      controls()
        .filter(unfolds)
        .map((control) => tree.attribute(control, 'aria-controls')),
    )
    return controlled.has(id)
  }

  /** Whether a control names the node, without saying that it unfolds it. */
  function isTarget(node: Node): boolean {
    const id = tree.attribute(node, 'id')
    if (!id) return false
    const namesOf = (control: Node): (string | undefined)[] =>
      page.text(control) === 0 || tree.hasAttribute(control, 'aria-haspopup')
        ? []
        : TARGETS.map((name) => tree.attribute(control, name))
    targets ??= new Set(page.keptWith(Sign.button, Sign.link).flatMap(namesOf))
    return targets.has(id) || targets.has(`#${id}`)
  }

  /** One of a row of like elements, of which another is shown: a tab's panel, a slide, a further row. */
  function isOneOfSeveral(node: Node): boolean {
    const name = firstClass(node)
    const isRow = tree.name(node) === 'li' || tree.name(node) === 'tr'
    if (isRow && page.prose(node) > 0 && isShown(previousSibling(tree, node))) return true
    if (!name || /hidden|none|hide/.test(name)) return false
    const isLike = (side: Node): boolean => tree.type(side) === tree.type(node) && firstClass(side) === name
    const before = previousSibling(tree, node)
    const after = nextSibling(tree, node)
    return (isLike(before) && page.isKept(before)) || (isLike(after) && !page.has(after, Sign.hidden))
  }

  function followsQuestion(node: Node): boolean {
    const before = previousSibling(tree, node)
    if (!before || page.text(before) === 0 || page.text(before) > MAX_QUESTION || !page.isKept(before)) return false
    if (tree.name(before) === 'dt' || (tree.is(before, HEADING) && tree.name(before) !== 'h1')) return true
    if (CONTROL_OF_MORE.test(textOf(tree, before))) return true
    if (page.text(before) > MAX_LABEL || page.isMostlyLinks(node) || tree.hasAttribute(before, 'aria-haspopup'))
      return false
    if (page.has(before, Sign.button) || tree.hasAttribute(before, 'onclick'))
      return page.count(node, Sign.button) === 0
    // A label and a paragraph that are all of their box.
    const isPair = page.text(tree.parent(node)) === page.text(before) + page.text(node)
    return isPair && page.prose(node) >= MIN_ANSWER && tree.name(firstChild(tree, node)) === 'p'
  }

  /** The rest of a text, which a "Read more" after it shows. */
  function precedesMore(node: Node): boolean {
    const after = nextSibling(tree, node)
    const isControl = page.hasAny(after, [Sign.button, Sign.link]) && page.text(after) < MAX_LABEL
    return isControl && !page.isMostlyLinks(node) && /\bmore\b/i.test(textOf(tree, after))
  }

  return (node) => {
    if (holdsThePage(page, node) || page.has(node, Sign.diagram)) return true
    if (page.hasAny(node, FRAME_SIGNS) || tree.attribute(node, 'role') === 'tooltip') return false
    if (!page.has(node, Sign.overlay) && isControlled(node)) return true
    if (page.hasAny(node, NEVER_CONTENT) || page.has(node, Sign.main)) return false
    if (page.text(node) < MIN_TEXT) return page.has(node, Sign.folded) && isPriceOrPicture(page, node)
    if (page.inside(node, Sign.field).some(isForTyping)) return false
    if (page.has(node, Sign.folded) || precedesMore(node)) return true
    if (!tree.is(node, BLOCK)) return false
    if (isStreamedLate(page, node)) return true
    if (closest(tree, node, (outer) => page.has(outer, Sign.form) && page.text(outer) < page.text(0) / 2)) return false
    if (page.sentences(node) > LONG_PROSE || isOneOfSeveral(node) || followsQuestion(node)) return true
    // The same steps for another system or language.
    if (page.firstInside(node, Sign.code) && page.count(previousSibling(tree, node) || node - 1, Sign.code, node) > 0)
      return true
    return !page.isMostlyLinks(node) && isTarget(node)
  }
}

/** A server that streams sends late content hidden at the end of the body, each piece with a script that moves it. */
export function isStreamedLate(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const script = nextSibling(tree, node)
  if (tree.name(script) !== 'script' || tree.end(script) === script + 1 || tree.hasAttribute(script, 'type'))
    return false
  if (!tree.hasAttribute(node, 'id') || page.sentences(node) === 0 || page.firstInside(node, Sign.button)) return false
  return tree.name(tree.parent(node)) === 'body'
}

function isPriceOrPicture(page: PageAnalysis, node: Node): boolean {
  if (page.text(node) > 0) return countPrices(page, node, 1) > 0
  return !page.has(node, Sign.spareCopy) && Boolean(page.tree.attribute(page.firstInside(node, Sign.image), 'alt'))
}

/** Some pages hide themselves until a script has run, or from screen readers while a dialog is open. */
function holdsThePage(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  if (!tree.isDocument || page.text(node) === 0 || page.hasAny(node, [Sign.overlay, Sign.widget, Sign.prompt]))
    return false
  if (page.has(node, Sign.status) && page.text(node) < MAX_QUESTION && !page.firstInside(node, Sign.heading))
    return false
  const main = closest(tree, node, (outer) => page.has(outer, Sign.main))
  // A long menu must not outweigh the page's own text.
  const hasMostProse = page.prose(node) > 0.8 * page.prose(main)
  if (page.text(node) <= 0.6 * page.text(main) && !hasMostProse) return false
  if (main && page.text(node) > 0.9 * page.text(main) && page.text(node) > LONG_PROSE) return true
  if (page.sentences(node) > 0.8 * page.sentences(main)) return true
  const marks = page.withSign(Sign.main).length + page.withSign(Sign.heading).length
  const held = page.count(node - 1, Sign.main, tree.end(node)) + page.count(node, Sign.heading)
  return held > 0 && held === marks
}
