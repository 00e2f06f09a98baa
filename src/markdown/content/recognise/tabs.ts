import { childElements, findOutermost, firstChild, nextSibling, oncePerNode } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** How far out from a strip of tabs its panels may be. */
const MAX_WRAPPERS = 4
/** A strip with more nodes than this is the whole tab group, or something else. */
const MAX_STRIP = 1000

const MAX_LABEL = 200

/** Shows every panel of a tab group under its own label, in place of the strip of labels. */
export function labelTabs(page: PageAnalysis): void {
  const { tree } = page
  const labelOf = oncePerNode((tab) => (page.isKept(tab) ? page.keptText(tab, MAX_LABEL).slice(0, MAX_LABEL) : ''))
  const byLabel = new Map(page.withSign(Sign.panel).map((panel) => [tree.attribute(panel, 'aria-labelledby'), panel]))
  const markedIn = oncePerNode((node) =>
    page.has(node, Sign.panel) ? [node] : findOutermost(tree, node, (inner) => page.has(inner, Sign.panel)),
  )

  for (const strip of page.keptWith(Sign.tabs)) {
    const tabs = tabsOf(page, strip)
    if (tabs.length === 0) continue
    const named = tabs.map((tab) => namedPanel(page, tab) || (byLabel.get(tree.attribute(tab, 'id') ?? '') ?? 0))
    const panels = named.some(Boolean) ? named : panelsInOrder(page, strip, tabs, markedIn)
    const hasPanels = panels.some(Boolean)
    tabs.forEach((tab, index) => {
      const panel = panels[index]
      // In an accordion a tab may hold its own panel.
      if (panel && tree.contains(tab, panel)) return
      const label = labelOf(tab)
      if (panel) {
        // Tabs that filter one panel are not labels of it.
        const isShared = panel === panels[index - 1] || panel === panels[index + 1]
        page.drop(tab)
        page.assign(
          panel,
          isEmpty(page, panel) && label ? Role.missingPanel : Role.tabPanel,
          isShared ? undefined : label,
        )
      } else if (tree.name(tab) === 'label') page.assign(tab, Role.title)
      else if (hasPanels && label && isScriptedTab(page, tab)) page.assign(tab, Role.missingPanel, label)
    })
  }

  for (const panel of page.keptWith(Sign.panel)) {
    if (page.roles[panel] !== Role.none) continue
    const tab = page.byId(tree.attribute(panel, 'aria-labelledby') ?? '')
    const isTab = tree.attribute(tab, 'role') === 'tab'
    const ownLabel = tree.attribute(panel, 'aria-label') ?? tree.attribute(panel, 'data-title')
    page.assign(panel, Role.tabPanel, !isTab ? ownLabel : tree.contains(tab, panel) ? undefined : labelOf(tab))
  }
}

const isEmpty = ({ tree }: PageAnalysis, panel: Node): boolean => firstChild(tree, panel) === 0

/** A tab that is no link to another page, so that only a script can fill its panel. */
function isScriptedTab(page: PageAnalysis, tab: Node): boolean {
  const { tree } = page
  const href = tree.attribute(page.firstInside(tab, Sign.link) || tab, 'href')
  return tree.attribute(tab, 'role') === 'tab' && (href === undefined || href.startsWith('#'))
}

function tabsOf(page: PageAnalysis, strip: Node): Node[] {
  const { tree } = page
  const labels = childElements(tree, strip).filter((child) => tree.name(child) === 'label')
  if (labels.length > 0 || tree.end(strip) - strip > MAX_STRIP) return labels
  const isTab = (node: Node): boolean => tree.attribute(node, 'role') === 'tab'
  if (tree.attribute(strip, 'role') === 'tablist') return findOutermost(tree, strip, isTab)
  const isControl = (node: Node): boolean => tree.name(node) === 'a' || tree.name(node) === 'button'
  const controls = findOutermost(tree, strip, isControl)
  const isOnlyControls = controls.reduce((sum, control) => sum + page.text(control), 0) === page.text(strip)
  const staysOnPage = (control: Node): boolean => tree.attribute(control, 'href')?.startsWith('#') ?? true
  return isOnlyControls && controls.every((control) => staysOnPage(control) && !isTab(control)) ? controls : []
}

/** The panel that a tab names. Ids repeat between tab groups on careless pages, so it must follow the tab. */
function namedPanel(page: PageAnalysis, tab: Node): Node {
  const { tree } = page
  const controlled = tree.attribute(tab, 'aria-controls')
  const target = tree.attribute(tab, 'data-bs-target') ?? tree.attribute(tab, 'href') ?? ''
  const id = controlled ?? (target.startsWith('#') ? target.slice(1) : '')
  const panel = id ? page.byId(id) : 0
  const isPanel = controlled !== undefined || page.has(panel, Sign.panel) || tree.name(panel) === 'div'
  return panel > tab && isPanel ? panel : 0
}

function panelsInOrder(
  page: PageAnalysis,
  strip: Node,
  tabs: readonly Node[],
  markedIn: (node: Node) => Node[],
): Node[] {
  const { tree } = page
  const after = tabs.map((tab) => nextSibling(tree, tab))
  const isPanel = (node: Node): boolean => tree.name(node) === 'div' || tree.name(node) === 'section'
  if (after.every(isPanel)) return after

  let wrapper = strip
  for (let level = 0; level < MAX_WRAPPERS && wrapper; level++, wrapper = tree.parent(wrapper)) {
    const next = nextSibling(tree, wrapper)
    if (!next) continue
    const siblings: Node[] = []
    for (let node = next; node && siblings.length <= tabs.length; node = nextSibling(tree, node)) siblings.push(node)
    const marked = siblings.flatMap((node) => markedIn(node).slice(0, tabs.length + 1))
    if (marked.length >= tabs.length) return marked
    // Where only the open tab's panel is sent, it belongs to the selected tab.
    if (marked.length === 1)
      return tabs.map((tab) => (tree.attribute(tab, 'aria-selected') === 'true' ? marked[0] : 0) ?? 0)
    const children = childElements(tree, next)
    if (children.length === tabs.length && children.every(isPanel)) return children
    return siblings.length === tabs.length && siblings.every(isPanel) ? siblings : []
  }
  return []
}
