import { parse, type Selector } from 'css-what'
import { compileSelector, type Matcher } from './html/match.ts'
import type { Tree } from './html/tree.ts'

/** One CSS selector list, or several. */
export type Selectors = string | readonly string[]

function parseList(selector: unknown): Selector[][] {
  if (typeof selector !== 'string') throw new Error('expected a string')
  const list = parse(selector)
  if (list.length === 0) throw new Error('it is empty')
  return list
}

/** Compiles an option's selectors, or throws one line that names the option. */
export function compileSelectors(option: string, value: Selectors): (tree: Tree) => Matcher {
  const selectors: readonly unknown[] = Array.isArray(value) ? value : [value]
  const compiled = selectors.map((selector) => {
    try {
      return compileSelector(parseList(selector))
    } catch (error) {
      const reason = (error as Error).message.replace(/\s+/g, ' ').trim()
      throw new TypeError(`${option}: ${JSON.stringify(selector)} is not a usable CSS selector (${reason})`)
    }
  })
  return (tree: Tree): Matcher => {
    const matchers = compiled.map((bind) => bind(tree))
    return (node) => matchers.some((matches) => matches(node))
  }
}

/** Throws one line that names the option unless every selector can be used. */
export function assertSelectors(option: string, value: Selectors): void {
  compileSelectors(option, value)
}
