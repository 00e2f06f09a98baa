import { TEXT } from '../../html/names.ts'
import { nextSibling, previousSibling } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** A shorter text, such as a price, is a copy only of one in a sibling. A longer one can have its original anywhere. */
const MIN_DISTINCTIVE = 80
const MAYBE_COPY = [Sign.ariaHidden, Sign.hidden, Sign.variant, Sign.shownWhenWide]

/** For each text, the nearest kept texts before and after it that read the same, or 0. */
class Repeats {
  readonly before: Int32Array
  readonly after: Int32Array

  constructor(page: PageAnalysis, { start, end }: ContentArea) {
    const { tree } = page
    this.before = new Int32Array(tree.size)
    this.after = new Int32Array(tree.size)
    const last = new Map<string, Node>()
    for (let node = start; node < end; node++) {
      if (tree.type(node) !== TEXT || page.text(node) === 0 || !page.isKept(node)) continue
      const text = tree.raw(node).trim()
      const previous = last.get(text) ?? 0
      this.before[node] = previous
      this.after[previous] = node
      last.set(text, node)
    }
  }

  forget(text: Node): void {
    const before = this.before[text] as Node
    const after = this.after[text] as Node
    this.after[before] = after
    this.before[after] = before
  }
}

/** Drops a block or an image that stands twice, for two screen sizes or for a slider that runs in a loop. */
export function dropDuplicates(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  let repeats: Repeats | undefined
  // Of two versions the spare goes first, and of two others the later.
  for (const node of [...page.keptWith(Sign.spareCopy), ...page.keptWith(...MAYBE_COPY).reverse()]) {
    if (!mayRemove(page, area, node) || page.roles[node] !== Role.none || ['td', 'th'].includes(tree.name(node)))
      continue
    if (page.text(node) === 0) {
      if (hasTwinImage(page, node)) page.drop(node)
      continue
    }
    repeats ??= new Repeats(page, area)
    const texts = textsIfRepeated(page, repeats, node)
    if (texts.length === 0) continue
    for (const text of texts) repeats.forget(text)
    page.drop(node)
  }
  if (area.type === 'documentation') return
  dropRepeatedHeadings(page, area)
  dropTwinBlocks(page, area)
}

/** A theme may set a title twice in a row, and show one of the two by the width of the screen. */
function dropRepeatedHeadings(page: PageAnalysis, area: ContentArea): void {
  let previous = 0
  for (const heading of page.keptWith(Sign.heading)) {
    const length = page.text(heading)
    if (length === 0) continue
    const follows = previous !== 0 && page.text(previous, heading) === length && page.text(previous) === length
    const isAnchor = page.links(heading) === 0 && page.tree.hasAttribute(heading, 'id')
    const isCopy = follows && page.links(heading) <= page.links(previous) && !isAnchor
    if (isCopy && mayRemove(page, area, heading) && page.keptText(heading) === page.keptText(previous))
      page.drop(heading)
    previous = heading
  }
}

/** Drops a block that reads exactly as the one before it. It needs no class, but must be too long for chance. */
function dropTwinBlocks(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  for (let node = area.start + 1; node < area.end; ) {
    const length = page.text(node)
    if (length < MIN_DISTINCTIVE || page.has(node, Sign.code) || tree.name(node) === 'table') {
      node = tree.end(node)
      continue
    }
    const twin = ['div', 'section', 'ul'].includes(tree.name(node)) && page.isKept(node) ? nextSibling(tree, node) : 0
    const mayBeCopy =
      twin !== 0 &&
      page.text(twin) === length &&
      page.roles[twin] === Role.none &&
      page.links(twin) <= page.links(node) &&
      tree.classes(twin) !== tree.classes(node) &&
      !page.firstInside(twin, Sign.code)
    if (mayBeCopy && mayRemove(page, area, twin) && page.keptText(twin, length) === page.keptText(node, length))
      page.drop(twin)
    node++
  }
}

/** A node's texts if each of them also stands outside it, else none. */
function textsIfRepeated(page: PageAnalysis, { before, after }: Repeats, node: Node): Node[] {
  const { tree } = page
  const end = tree.end(node)
  const scope = page.text(node) < MIN_DISTINCTIVE ? tree.parent(node) : 0
  const mayHoldIt = (twin: Node): boolean =>
    page.text(twin) >= page.text(node) / 2 && page.text(twin) < 2 * MIN_DISTINCTIVE
  if (scope && !twinsOf(page, node).some(mayHoldIt)) return []
  const texts: Node[] = []
  for (let text = page.nextShown(node, end); text < end; text = page.nextShown(text + 1, end)) {
    if (tree.type(text) !== TEXT) continue
    texts.push(text)
    if (page.has(tree.parent(text), Sign.screenReaderOnly) && tree.parent(text) !== node) continue
    // An earlier text inside the node has answered for this one too.
    if (before[text] && tree.contains(scope, before[text] as Node)) continue
    let later = after[text] as Node
    while (later && later < end) later = after[later] as Node
    if (!later || !tree.contains(scope, later)) return []
  }
  return texts
}

function twinsOf(page: PageAnalysis, node: Node): Node[] {
  const sides = [previousSibling(page.tree, node), nextSibling(page.tree, node)]
  return sides.filter((side) => side !== 0 && page.isKept(side))
}

/** Whether a node is one image, and its sibling is one with the same description. */
function hasTwinImage(page: PageAnalysis, node: Node): boolean {
  const altOf = (holder: Node): string | undefined => {
    const image = page.has(holder, Sign.image)
      ? holder
      : page.count(holder, Sign.image) === 1
        ? page.firstInside(holder, Sign.image)
        : 0
    return page.isKept(image) ? page.tree.attribute(image, 'alt') : undefined
  }
  const alt = altOf(node)
  return Boolean(alt) && twinsOf(page, node).some((twin) => altOf(twin) === alt)
}
