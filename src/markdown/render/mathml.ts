import { childElements, textOf } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'

const group = (tex = ''): string => (tex.length === 1 ? tex : `{${tex}}`)
const base = (tex = ''): string => (/^\\?\p{L}+$|^\p{N}+$/u.test(tex) ? tex : group(tex))

const LAYOUTS = new Map<string, (parts: string[]) => string>([
  ['mfrac', ([top = '', bottom = '']) => `\\frac{${top}}{${bottom}}`],
  ['msqrt', (parts) => `\\sqrt{${parts.join('')}}`],
  ['mroot', ([body = '', degree = '']) => `\\sqrt[${degree}]{${body}}`],
  ['msub', ([body, low]) => `${base(body)}_${group(low)}`],
  ['msup', ([body, high]) => `${base(body)}^${group(high)}`],
  ['msubsup', ([body, low, high]) => `${base(body)}_${group(low)}^${group(high)}`],
  ['munderover', ([body, low, high]) => `${base(body)}_${group(low)}^${group(high)}`],
  ['munder', ([body = '', low = '']) => `\\underset{${low}}{${body}}`],
  ['mover', ([body = '', high = '']) => `\\overset{${high}}{${body}}`],
  ['mfenced', (parts) => `(${parts.join(', ')})`],
  ['mtable', (rows) => `\\begin{matrix}${rows.join(' \\\\ ')}\\end{matrix}`],
  ['mtr', (cells) => cells.join(' & ')],
  ['semantics', ([first = '']) => first],
  ['mspace', () => '\\ '],
  ['mphantom', () => ''],
])

/** TeX for MathML that comes without its source. Symbols stay Unicode, which KaTeX and MathJax read. */
export function mathMlToTex(tree: Tree, node: Node): string {
  const name = tree.name(node)
  const parts = childElements(tree, node).map((child) => mathMlToTex(tree, child))
  const layout = LAYOUTS.get(name)
  if (layout) return layout(parts)
  if (parts.length > 0) return parts.join('')
  // U+2061 to U+2064 are invisible operators.
  const text = textOf(tree, node)
    .replace(/[\u2061-\u2064]/g, '')
    .replace(/[{}%#&$_]/g, '\\$&')
  if (name === 'mtext') return `\\text{${text}}`
  return name === 'mi' && /^[a-z]{2,}$/i.test(text) ? `\\operatorname{${text}}` : text
}
