import type { Matcher } from '../html/match.ts'
import { findOutermost } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import { type ContentArea, findContentArea } from './evidence/content-area.ts'
import { PageAnalysis } from './evidence/page-analysis.ts'
import type { PageHead } from './evidence/page-type.ts'
import { Signs } from './evidence/read-signs.ts'
import { Sign } from './evidence/signs.ts'
import { DOCUMENT_PASSES, type PassName } from './passes.ts'
import { type Plan, Role } from './plan.ts'
import { restoreAddresses } from './recognise/addresses.ts'
import { linkCardsOnce } from './recognise/card-links.ts'
import { findCodeMarkers } from './recognise/code-markers.ts'
import { readEditorMarkup } from './recognise/editors.ts'
import { findFeatures } from './recognise/features.ts'
import { pairFootnotes } from './recognise/footnotes.ts'
import { findFormulas } from './recognise/formulas.ts'
import { findMembers } from './recognise/members.ts'
import { listOptions } from './recognise/options.ts'
import { separateNeighbours } from './recognise/spacing.ts'
import { labelTabs } from './recognise/tabs.ts'
import { findViewers } from './recognise/viewers.ts'
import { dropCodeControls } from './remove/code-controls.ts'
import { dropControls } from './remove/controls.ts'
import { dropHidden } from './remove/hidden.ts'

export interface AnalyseOptions {
  select?: Matcher
  remove?: Matcher
  /** Keeps readers' comments. */
  comments?: boolean
  /** Records which pass left out each node. */
  explain?: boolean
}

/** What one run of the removals leaves of a page. */
interface Attempt {
  page: PageAnalysis
  roots: Node[]
  area?: ContentArea
}

/** A document that is left with fewer characters than this is tried again, if it has many more in sentences. */
const LITTLE_TEXT = 200
const MUCH_TEXT = 1000
/** Fewer characters than this are a placeholder such as "Loading…". */
const NO_TEXT = 16
/** So many pictures above the title, with next to no text, are a gallery. */
const MIN_GALLERY = 3
const MAX_GALLERY_TEXT = 200

/** Decides what to write of a page. An element keeps the first role that it is given, so the order matters. */
export function analyse(tree: Tree, head: PageHead, options: AnalyseOptions): Plan {
  const signs = new Signs(tree)
  let attempt = removeClutter(new PageAnalysis(tree, signs), head, options, false)
  if (attempt.area && textIn(attempt) < LITTLE_TEXT) {
    const page = new PageAnalysis(tree, signs)
    // A page is called empty only if it has next to no sentences, hidden or not.
    const enough = textIn(attempt) < NO_TEXT ? LITTLE_TEXT : MUCH_TEXT
    const second = page.sentences(0) > enough ? removeClutter(page, head, options, true) : attempt
    if (second.page.sentences(0) > enough && second !== attempt) attempt = second
  }

  const { page, roots, area } = attempt
  page.keepOnly(roots)
  as('footnotes', page, pairFootnotes)
  as('editors', page, readEditorMarkup)
  restoreAddresses(page)
  findViewers(page)
  listOptions(page)
  as('cards', page, linkCardsOnce)
  findMembers(page)
  as('controls', page, findCodeMarkers)
  findFeatures(page)
  for (const root of roots) separateNeighbours(page, root, tree.end(root))
  const raisedTitle = area ? titleUnderGallery(page, area) : 0
  return {
    roots,
    isSelection: !area && roots[0] !== 0,
    raisedTitle,
    roles: page.roles,
    labels: page.labels,
    apart: page.apart,
    headingFlags: page.headingFlags,
    removedBy: page.removedBy,
  }
}

/** Runs a step under the name that explains whatever it drops. */
function as(name: PassName, page: PageAnalysis, run: (page: PageAnalysis) => void): void {
  page.pass = name
  run(page)
}

const textIn = ({ page, roots }: Attempt): number => roots.reduce((sum, root) => sum + page.text(root), 0)

/** With `isLenient`, hidden sentences stay, `<main>` is not trusted and no guess is made. */
function removeClutter(page: PageAnalysis, head: PageHead, options: AnalyseOptions, isLenient: boolean): Attempt {
  const { tree } = page
  const { select, remove } = options
  const dropAll = (nodes: readonly Node[]): void => {
    for (const node of nodes) page.drop(node)
  }
  if (options.explain) page.removedBy = new Map()
  as('ignored', page, () => dropAll(page.withSign(Sign.ignored)))
  if (remove) as('remove', page, () => dropAll(findOutermost(tree, 0, remove)))
  const selected = select ? findOutermost(tree, 0, select) : []
  const roots = selected.filter((node) => page.isKept(node))
  // What is asked for by name is written even if it is hidden.
  for (const root of roots) page.spare(root)
  const forAgents = outermost(tree, page.keptWith(Sign.forAgents))
  page.keepForAgents(page.keptWith(Sign.forAgents))

  as('formulas', page, findFormulas)
  as('tabs', page, labelTabs)
  as('hidden', page, () => dropHidden(page, isLenient))
  as('controls', page, dropControls)
  as('controls', page, dropCodeControls)
  page.measure()
  if (selected.length > 0) return { page, roots }
  if (!tree.isDocument) return { page, roots: [0] }

  const area = findContentArea(page, head, !isLenient)
  // The author chose every part of a text for agents, so no rule about a site's clutter applies inside it.
  for (const element of forAgents)
    for (let node = element + 1; node < tree.end(element); node++) page.spare(node, element)
  for (const { name, run, isGuess, measuresFirst } of DOCUMENT_PASSES) {
    if (measuresFirst) page.measure()
    if ((isGuess && isLenient) || (name === 'comments' && options.comments)) continue
    as(name, page, () => run(page, area))
  }
  page.measure()
  return { page, roots: outermost(tree, [...area.roots, ...forAgents]), area }
}

/** In document order, those of the nodes that are inside no other. */
function outermost(tree: Tree, nodes: readonly Node[]): Node[] {
  const found: Node[] = []
  for (const node of nodes.toSorted((a, b) => a - b)) {
    if (found.length === 0 || !tree.contains(found.at(-1) as Node, node)) found.push(node)
  }
  return found
}

function titleUnderGallery(page: PageAnalysis, { start, title }: ContentArea): Node {
  if (page.tree.name(title) !== 'h1' || page.roles[title] !== Role.none || !page.isKept(title)) return 0
  if (page.text(start, title) > MAX_GALLERY_TEXT) return 0
  const pictures = page.keptWith(Sign.image).filter((image) => image > start && image < title)
  if (pictures.length < MIN_GALLERY) return 0
  page.assign(title, Role.writtenElsewhere)
  return title
}
