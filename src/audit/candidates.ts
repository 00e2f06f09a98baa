import { mayBePage, pageIdentity } from '../site/paths.ts'
import type { Robots } from '../site/robots/robots-txt.ts'

/** This is plenty for a sample, and it bounds the memory used on a site with endless URLs. */
const MAX_CANDIDATES = 100_000

/** Picks up to `count` evenly spaced items. On a sorted list this covers every section and is repeatable. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = items.length / count
  if (step <= 1) return [...items]
  return Array.from({ length: count }, (_, at) => items[Math.floor((at + 0.5) * step)] as Item)
}

/** The paths that the sample is drawn from. Different spellings of one page count once. */
export class Candidates {
  /** True if robots.txt disallowed at least one path. */
  anyDisallowed = false
  readonly #robots: Robots
  readonly #untried = new Map<string, string>()
  readonly #seen = new Set<string>()
  #scope = ''

  constructor(robots: Robots) {
    this.#robots = robots
  }

  add(path: string): void {
    const identity = pageIdentity(path)
    if (this.#seen.has(identity) || this.#seen.size >= MAX_CANDIDATES || !mayBePage(path)) return
    this.#seen.add(identity)
    if (this.#robots.allows(path)) this.#untried.set(identity, path)
    else this.anyDisallowed = true
  }

  /** Keeps a page from being drawn. */
  remove(path: string): void {
    this.#seen.add(pageIdentity(path))
    this.#untried.delete(pageIdentity(path))
  }

  /** Limits later draws to the pages below `path`. If there are none, the whole site stays eligible. */
  narrowTo(path: string): void {
    const folder = `${pageIdentity(path)}/`
    if ([...this.#untried.keys()].some((identity) => identity.startsWith(folder))) this.#scope = folder
  }

  draw(count: number): string[] {
    const open = [...this.#untried].filter(([identity]) => identity.startsWith(this.#scope)).map(([, path]) => path)
    const paths = spread(open.sort(), count)
    for (const path of paths) this.remove(path)
    return paths
  }
}
