import type { AgentPurpose } from '../../detect/index.ts'
import { copyString } from '../copy.ts'
import { type Lists, PURPOSES, type Report } from '../report.ts'
import { type Agent, KNOWN_NAMES } from './clients.ts'
import { NotFound } from './not-found.ts'
import { joinPage, splitPage } from './pages.ts'
import { Searches } from './searches.ts'
import { MIB, type Row, TopCounts } from './top-counts.ts'

/** Joins the two halves of a key. It is escaped in the first half. */
const SEPARATOR = '\n'

type AgentDetail = { readonly operator: string | undefined; readonly purposes: AgentPurpose[] }

/** The report's lists as they are counted, each in its own bounded memory. */
export class ListCounts {
  readonly agents = new TopCounts<AgentDetail>(MIB / 4, KNOWN_NAMES)
  /** The detail of each row is the best spelling of the page so far. */
  readonly pages = new TopCounts<number>(14 * MIB)
  readonly notFound = new NotFound()
  readonly missingSections = new TopCounts(MIB)
  readonly searches = new Searches()
  readonly referrals = new TopCounts(MIB)
  readonly heuristic = new TopCounts(MIB)
  /** The detail of each row is the first denied path that the agent requested. */
  readonly ignoredRobots = new TopCounts<string>(MIB / 4, KNOWN_NAMES)
  readonly impostors = new TopCounts(MIB)

  addAgent(name: string, { operator, purpose }: Agent): void {
    this.agents.add(name, (detail = { operator: operator && copyString(operator.slice(0, 64)), purposes: [] }) => {
      if (!detail.purposes.includes(purpose)) detail.purposes.push(purpose)
      return detail
    })
  }

  addPage(path: string): void {
    const { stem, spelling } = splitPage(path)
    this.pages.add(stem, (best = spelling) => Math.min(best, spelling))
  }

  addMissingSection(path: string, section: string): void {
    const { stem, spelling } = splitPage(path)
    this.missingSections.add(pair(joinPage(stem, spelling), section))
  }

  addHeuristic(name: string, userAgent: string): void {
    this.heuristic.add(pair(name, userAgent))
  }

  addIgnoredRobots(name: string, path: string): void {
    this.ignoredRobots.add(name, (first) => first ?? copyString(path))
  }

  result(): Required<Lists> {
    const page = ({ key, detail, requests }: Row<number>) => ({ path: joinPage(key, detail), requests })
    const named = ({ key, requests }: Row<unknown>) => ({ name: key, requests })
    return {
      agents: this.agents.sorted().map((row) => ({
        ...named(row),
        ...(row.detail.operator && { operator: row.detail.operator }),
        purposes: PURPOSES.filter((purpose) => row.detail.purposes.includes(purpose)),
      })),
      pages: this.pages.sorted().map(page),
      ...this.notFound.result(),
      missingSections: this.missingSections.sorted().map(({ key, requests }) => {
        const [path, section] = halvesOf(key)
        return { path, section, requests }
      }),
      ...this.searches.result(),
      referrals: this.referrals.sorted().map(named),
      heuristic: this.heuristic.sorted().map(({ key, requests }) => {
        const [name, userAgent] = halvesOf(key)
        return { name, userAgent, requests }
      }),
      ignoredRobots: this.ignoredRobots.sorted().map((row) => ({ ...named(row), path: row.detail })),
      impostors: this.impostors.sorted().map(named),
    }
  }

  approximate(): Report['approximate'] {
    const errors = Object.entries(this).flatMap(([name, counts]: [string, TopCounts<unknown> | NotFound | Searches]) =>
      counts instanceof TopCounts ? [[name, counts.maxError] as const] : Object.entries(counts.maxErrors()),
    )
    return Object.fromEntries(errors.filter(([, error]) => error > 0))
  }
}

const pair = (first: string, second: string): string => first.replaceAll(SEPARATOR, '%0A') + SEPARATOR + second

function halvesOf(key: string): [string, string] {
  const at = key.indexOf(SEPARATOR)
  return [key.slice(0, at), key.slice(at + 1)]
}
