import { type AttributeSelector, isTraversal, type PseudoSelector, type Selector } from 'css-what'
import { compilePosition } from './position.ts'
import type { Node, Tree } from './tree.ts'

export type Matcher = (node: Node) => boolean

/** 1 for each node that matches. A selector is matched a step at a time over all nodes, which never backtracks. */
type Matches = Uint8Array
type SelectorStep = (tree: Tree, matches: Matches) => Matches

const ATTRIBUTE_TESTS: Record<string, (actual: string, wanted: string) => boolean> = {
  exists: () => true,
  equals: (actual, wanted) => actual === wanted,
  element: (actual, wanted) => wanted !== '' && actual.split(/\s+/).includes(wanted),
  start: (actual, wanted) => wanted !== '' && actual.startsWith(wanted),
  end: (actual, wanted) => wanted !== '' && actual.endsWith(wanted),
  any: (actual, wanted) => wanted !== '' && actual.includes(wanted),
  hyphen: (actual, wanted) => actual === wanted || actual.startsWith(`${wanted}-`),
}

/** For each combinator: whether it links siblings or generations, and whether it reaches beyond the nearest. */
const COMBINATORS: Record<string, { siblings: boolean; far: boolean }> = {
  child: { siblings: false, far: false },
  descendant: { siblings: false, far: true },
  adjacent: { siblings: true, far: false },
  sibling: { siblings: true, far: true },
}

const elements = (tree: Tree): Matches => new Uint8Array(tree.size).map((_, node) => Number(tree.isElement(node)))

const filter =
  (bind: (tree: Tree) => Matcher): SelectorStep =>
  (tree, matches) => {
    const test = bind(tree)
    return matches.map((match, node) => match && Number(test(node)))
  }

function run(steps: readonly SelectorStep[], tree: Tree): Matches {
  return steps.reduce((matches, step) => step(tree, matches), elements(tree))
}

function anyOf(chains: readonly SelectorStep[][]): (tree: Tree) => Matcher {
  return (tree) => {
    const results = chains.map((steps) => run(steps, tree))
    return (node) => results.some((matches) => matches[node] === 1)
  }
}

/** Compiles a parsed selector list. Throws for what a page without a browser cannot answer, such as `:hover`. */
export function compileSelector(list: readonly Selector[][]): (tree: Tree) => Matcher {
  return anyOf(
    list.map((tokens) => {
      if ([tokens[0], tokens.at(-1)].some((token) => token && isTraversal(token))) {
        throw new Error('a combinator needs a selector on each side')
      }
      return tokens.map((token) => compileToken(token, 'forward'))
    }),
  )
}

function compileToken(token: Selector, direction: 'forward' | 'backward'): SelectorStep {
  if (token.type === 'universal') return (_, matches) => matches
  if (token.type === 'attribute') return compileAttribute(token)
  if (token.type === 'pseudo') return compilePseudo(token)
  if (token.type === 'tag') {
    const name = token.name.toLowerCase()
    return filter((tree) => (node) => tree.name(node) === name)
  }
  const combinator = COMBINATORS[token.type]
  if (!combinator) throw new Error(`${token.type} is not supported`)
  return (tree, matches) => {
    const before = combinator.siblings ? previousElements(tree) : undefined
    const reached = new Uint8Array(tree.size)
    for (let count = 1; count < tree.size; count++) {
      const node = direction === 'forward' ? count : tree.size - count
      if (!tree.isElement(node)) continue
      const other = before ? (before[node] as Node) : tree.parent(node)
      const [from, to] = direction === 'forward' ? [other, node] : [node, other]
      if (other && (matches[from] || (combinator.far && reached[from]))) reached[to] = 1
    }
    return reached
  }
}

function previousElements(tree: Tree): Int32Array {
  const lastChild = new Int32Array(tree.size)
  return lastChild.map((_, node) => {
    if (!tree.isElement(node)) return 0
    const previous = lastChild[tree.parent(node)] as Node
    lastChild[tree.parent(node)] = node
    return previous
  })
}

function compileAttribute({ name, action, value, ignoreCase }: AttributeSelector): SelectorStep {
  const test = ATTRIBUTE_TESTS[action]
  if (!test) throw new Error('!= is not CSS: use :not()')
  const fold = (text: string): string => (ignoreCase === true ? text.toLowerCase() : text)
  const attribute = name.toLowerCase()
  return filter((tree) => (node) => {
    const actual = tree.attribute(node, attribute)
    return actual !== undefined && test(fold(actual), fold(value))
  })
}

function compilePseudo({ name, data }: PseudoSelector): SelectorStep {
  if (Array.isArray(data)) {
    if (name === 'has') return filter(anyOf(data.map(relativeSteps)))
    const inner = compileSelector(data)
    if (name === 'is' || name === 'where') return filter(inner)
    if (name === 'not') {
      return filter((tree) => {
        const matches = inner(tree)
        return (node) => !matches(node)
      })
    }
  }
  if (name === 'root') return filter((tree) => (node) => tree.parent(node) === 0)
  if (name === 'empty') return filter((tree) => (node) => tree.end(node) === node + 1)
  return filter(compilePosition(name, typeof data === 'string' ? data : ''))
}

/** `:has(> a b)` is matched from its end: every `b`, their ancestors that are `a`, and the parents of those. */
function relativeSteps(tokens: readonly Selector[]): SelectorStep[] {
  const explicit = tokens[0] && isTraversal(tokens[0]) ? tokens : [{ type: 'descendant' } as Selector, ...tokens]
  return explicit.map((token) => compileToken(token, 'backward')).reverse()
}
