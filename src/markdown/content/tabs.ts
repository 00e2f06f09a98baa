import { childElements, findOutermost, nextSibling, textOf } from '../html/search.ts'
import type { Node } from '../html/tree.ts'
import { Role } from './plan.ts'
import type { Survey } from './survey.ts'
import { PANEL, TABS } from './vocabulary.ts'

/** How far out from a strip of tabs its panels may be. */
const MAX_WRAPPERS = 4
/** A strip with more nodes than this is the whole tab group, or something else. */
const MAX_STRIP = 1000

/** Shows every panel of a tab group under its own label, in place of the strip of labels. */
export function labelTabs(page: Survey): void {
  const { tree } = page
  const byLabel = new Map(page.withSign(PANEL).map((panel) => [tree.attribute(panel, 'aria-labelledby'), panel]))
  for (const strip of page.withSign(TABS)) {
    const tabs = tabsOf(page, strip)
    if (tabs.length === 0) continue
    const named = tabs.map((tab) => namedPanel(page, tab) || (byLabel.get(tree.attribute(tab, 'id') ?? '') ?? 0))
    const panels = named.some(Boolean) ? named : panelsInOrder(page, strip, tabs)
    tabs.forEach((tab, index) => {
      const panel = panels[index]
      const label = textOf(tree, tab)
      // Tabs that filter one panel are not labels of it.
      const isShared = panel === panels[index - 1] || panel === panels[index + 1]
      if (!panel) {
        if (tree.name(tab) === 'label') page.assign(tab, Role.title)
        return
      }
      page.drop(tab)
      page.assign(panel, Role.tabPanel, isShared ? undefined : label)
    })
  }
  for (const panel of page.withSign(PANEL)) page.assign(panel, Role.tabPanel, ownLabel(page, panel))
}

function ownLabel({ tree, byId, roles }: Survey, panel: Node): string | undefined {
  if (roles[panel] !== Role.none) return undefined
  const tab = byId(tree.attribute(panel, 'aria-labelledby') ?? '')
  if (tree.attribute(tab, 'role') === 'tab') return textOf(tree, tab)
  return tree.attribute(panel, 'aria-label') ?? tree.attribute(panel, 'data-title')
}

function tabsOf(page: Survey, strip: Node): Node[] {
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
function namedPanel(page: Survey, tab: Node): Node {
  const { tree } = page
  const controlled = tree.attribute(tab, 'aria-controls')
  const target = tree.attribute(tab, 'data-bs-target') ?? tree.attribute(tab, 'href') ?? ''
  const id = controlled ?? (target.startsWith('#') ? target.slice(1) : '')
  const panel = id ? page.byId(id) : 0
  const isPanel = controlled !== undefined || page.has(panel, PANEL) || tree.name(panel) === 'div'
  return panel > tab && isPanel ? panel : 0
}

function panelsInOrder(page: Survey, strip: Node, tabs: readonly Node[]): Node[] {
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
    const marked = siblings.flatMap((node) =>
      page.has(node, PANEL) ? [node] : findOutermost(tree, node, (inner) => page.has(inner, PANEL)),
    )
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
