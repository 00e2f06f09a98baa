import { ROBOTS_READERS } from '../../detect/catalog/robots-tokens.ts'
import { groupsFor, isAllowed, parseRobots, type Robots, type RobotsGroup } from './robots-txt.ts'

/** The texts of the robots.txt files that govern a site; '' where there is none. */
export interface RobotsTexts {
  /** The one at the site's root. */
  readonly own: string
  /** For a site under a path, the one at the root of its host. */
  readonly host: string
}

/** The groups that apply to one crawler in each file. */
interface Obeyed {
  readonly own: readonly RobotsGroup[]
  readonly host: readonly RobotsGroup[]
}

/** What a site's robots.txt allows the index. Paths are counted from the site's root. */
export class SiteRules {
  readonly sitemaps: readonly string[]
  readonly #rootPath: string
  readonly #ours: Obeyed
  /** The tokens of the catalogued agents that may read /llms-full.txt, in lower case. */
  readonly #readers = new Set<string>()
  /** The rules for those agents, without duplicates. */
  readonly #theirs = new Map<string, Obeyed>()

  constructor(texts: RobotsTexts, rootPath: string) {
    const [own, host] = [parseRobots(texts.own), parseRobots(texts.host)]
    const obeyedBy = (token: string): Obeyed => ({ own: groupsFor(own, token), host: groupsFor(host, token) })
    this.sitemaps = [...own.sitemaps, ...host.sitemaps]
    this.#rootPath = rootPath
    this.#ours = obeyedBy('agentlane')
    const numbers = ({ groups, lenientGroups }: Robots, chosen: readonly RobotsGroup[]): number[] =>
      chosen.map((each) => (each.isLenient ? groups.length + lenientGroups.indexOf(each) : groups.indexOf(each)))
    for (const token of ROBOTS_READERS.flatMap(({ tokens }) => tokens)) {
      const obeyed = obeyedBy(token)
      if (!this.#allows(obeyed, '/llms-full.txt')) continue
      this.#readers.add(token.toLowerCase())
      this.#theirs.set(`${numbers(own, obeyed.own)} ${numbers(host, obeyed.host)}`, obeyed)
    }
  }

  /** Whether the page may be read and listed. */
  allows(path: string): boolean {
    return this.#allows(this.#ours, path)
  }

  /**
   * Whether the page's text must be left out, because an agent that may not read the page could read it in the index.
   */
  withholds(path: string, noindexFor: readonly string[] = []): boolean {
    if (noindexFor.some((bot) => this.#readers.has(bot))) return true
    return [...this.#theirs.values()].some((obeyed) => !this.#allows(obeyed, path))
  }

  /**
   * No standard covers a robots.txt below the host's root, so its rules apply both with and without the site's path.
   */
  #allows({ own, host }: Obeyed, path: string): boolean {
    if (!isAllowed(own, path)) return false
    return !this.#rootPath || (isAllowed(own, this.#rootPath + path) && isAllowed(host, this.#rootPath + path))
  }
}
