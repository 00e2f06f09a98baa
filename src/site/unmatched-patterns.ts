import { pathMatcher } from './path-patterns.ts'

export interface OptionPattern {
  /** The option that holds the pattern, as the warning names it. */
  readonly option: string
  readonly pattern: string
}

/** Finds the patterns that match no page of a site. Such a pattern is usually a typo, and hides nothing. */
export class UnmatchedPatterns {
  #left: (OptionPattern & { readonly covers: (path: string) => boolean })[]

  constructor(patterns: readonly OptionPattern[]) {
    this.#left = patterns.map((each) => ({ ...each, covers: pathMatcher([each.pattern]) }))
  }

  /** Takes each path that the site names or links to. */
  note(path: string): void {
    if (this.#left.length > 0) this.#left = this.#left.filter(({ covers }) => !covers(path))
  }

  /** Stops tracking the patterns of one option, for use when some of the site's paths will not be noted. */
  skip(option: string): void {
    this.#left = this.#left.filter((each) => each.option !== option)
  }

  /** Warns of each pattern that no path has matched. A later call says nothing. */
  report(warn: (error: Error) => void): void {
    for (const { option, pattern } of this.#left.splice(0)) {
      warn(new Error(`${option}: "${pattern}" matches no page; paths start at the site's root, as in /guide/install`))
    }
  }
}
