import { childElements } from './search.ts'
import type { Node, Tree } from './tree.ts'

const PSEUDO_CLASS = /^(first|last|only|nth|nth-last)-(child|of-type)$/
const FORMULA = /^(?:([+-]?\d*)n([+-]\d+)?|([+-]?\d+))$/
const KEYWORDS: Record<string, string> = { odd: '2n+1', even: '2n' }

/** Reads `an+b` as a test of a position that counts from 1. */
function compileFormula(text: string): (position: number) => boolean {
  const compact = text.replace(/\s/g, '').toLowerCase()
  const match = FORMULA.exec(KEYWORDS[compact] ?? compact)
  if (!match) throw new Error(`"${text}" is not of the form 2n+1`)
  const step = match[1] === undefined ? 0 : Number(/\d/.test(match[1]) ? match[1] : `${match[1]}1`)
  const offset = Number(match[2] ?? match[3] ?? 0)
  return (position) =>
    step === 0 ? position === offset : (position - offset) % step === 0 && (position - offset) / step >= 0
}

/** Compiles `:first-child`, `:nth-of-type(2n)` and their kin. Throws for any other pseudo-class. */
export function compilePosition(name: string, argument: string): (tree: Tree) => (node: Node) => boolean {
  const [, which, among] = PSEUDO_CLASS.exec(name) ?? []
  if (!which) throw new Error(`:${name} is not supported`)
  const fits = compileFormula(which.startsWith('nth') ? argument : '1')
  const test = (position: number, count: number): boolean =>
    which === 'only' ? count === 1 : fits(which.endsWith('last') ? count + 1 - position : position)

  return (tree) => {
    const matches = new Uint8Array(tree.size)
    const group = (node: Node): number => (among === 'child' ? 0 : tree.type(node))
    for (let parent = 0; parent < tree.size; parent++) {
      if (tree.end(parent) === parent + 1) continue
      const children = childElements(tree, parent)
      const counts = new Map<number, number>()
      const positions = children.map((child) => {
        const position = (counts.get(group(child)) ?? 0) + 1
        counts.set(group(child), position)
        return position
      })
      children.forEach((child, index) => {
        matches[child] = Number(test(positions[index] as number, counts.get(group(child)) as number))
      })
    }
    return (node) => matches[node] === 1
  }
}
