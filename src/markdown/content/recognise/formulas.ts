import { BLOCK, HEADING } from '../../html/elements.ts'
import { TEXT } from '../../html/names.ts'
import { find, nextSibling, textOf } from '../../html/search.ts'
import type { Node, Tree } from '../../html/tree.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

const TEX_START = /^(?:\\[([]|\\begin|\$)/
const TEX_IN_TEXT = /\\[([]|\$\$/
const TYPESETTER = /mathjax|katex/i

/** The source that an editor keeps beside a formula that it has drawn. */
export function texAttribute(tree: Tree, node: Node): string | undefined {
  return tree.attribute(node, 'data-formula') ?? tree.attribute(node, 'data-latex') ?? tree.attribute(node, 'data-tex')
}

/** Recognises formulas, which often hide one rendering behind another. */
export function findFormulas(page: PageAnalysis): void {
  const { tree } = page
  const isTexScript = (node: Node): boolean => tree.attribute(node, 'type')?.startsWith('math/tex') ?? false
  let hasTypesetter = false
  for (const node of page.keptWith(Sign.math, Sign.script)) {
    if (tree.name(node) === 'script') {
      if (isTexScript(node)) page.assign(node, Role.math)
      hasTypesetter ||= TYPESETTER.test(tree.attribute(node, 'src') ?? '')
    } else {
      // MathJax 2 leaves its rendering in front of the source.
      if (isTexScript(nextSibling(tree, node))) page.drop(node)
      else if (isFormula(page, node)) page.assign(node, Role.math)
    }
  }
  if (!hasTypesetter) return
  for (let node = 1; node < tree.size; node++) {
    if (tree.type(node) === TEXT && TEX_IN_TEXT.test(tree.raw(node))) page.assign(node, Role.textWithMath)
  }
}

/** `math` is also the name of a topic, so what holds more than one formula is left to its parts. */
function isFormula(page: PageAnalysis, node: Node): boolean {
  const { tree } = page
  const classes = tree.attribute(node, 'class') ?? ''
  if (texAttribute(tree, node) && page.text(node) === 0) return true
  if (tree.name(node) === 'img') return Boolean(tree.attribute(node, 'alt'))
  if (find(tree, node, (inner) => tree.name(inner) === 'p' || tree.is(inner, HEADING))) return false
  const source = find(tree, node, (inner) => ['math', 'img', 'script'].includes(tree.name(inner)))
  if (tree.name(source) === 'img') return page.text(node) === 0 && Boolean(tree.attribute(source, 'alt'))
  if (source) return page.text(node, source) === 0 || tree.name(node) === 'mjx-container' || /^MathJax/.test(classes)
  const isTex = TEX_START.test(textOf(tree, node, 40)) || /math-(?:inline|display)/.test(classes)
  return isTex && !find(tree, node, (inner) => tree.is(inner, BLOCK))
}
