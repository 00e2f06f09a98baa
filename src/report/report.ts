// The shape of the report. `--json` prints it as it is, so every field name here is public and must not change.

import type { AgentPurpose } from '../detect/index.ts'

/** Every purpose, in the order of the charts. */
export const PURPOSES: readonly AgentPurpose[] = ['assistant', 'coding', 'browser', 'search', 'training', 'unknown']

export interface RequestCount {
  readonly requests: number
}

export interface AgentRow extends RequestCount {
  readonly name: string
  readonly operator?: string
  /** Several for a name such as `chatgpt`, which is both an assistant and a browser. */
  readonly purposes: readonly AgentPurpose[]
}

/** The agents' requests in one hour, day or month of UTC. */
export interface Interval extends RequestCount {
  readonly start: string
  /** Set if the logs or the report's period cover only a part of the interval. */
  readonly partial?: true
  readonly agents: Readonly<Record<string, number>>
  readonly purposes: Readonly<Partial<Record<AgentPurpose, number>>>
}

/** The number of agents' requests between two times. */
export interface PeriodCount extends RequestCount {
  readonly from: string
  readonly to: string
}

export type TimeUnit = 'hour' | 'day' | 'month'

export interface SkippedLine {
  readonly file: string
  readonly line: number
  readonly reason: string
}

/** The lists of a report, each with the most requests first. */
export interface Lists {
  readonly agents: readonly AgentRow[]
  readonly pages: readonly (RequestCount & { readonly path: string })[]
  readonly missing: readonly (RequestCount & { readonly path: string })[]
  /** Pages that agents asked for as Markdown, and got as HTML or not at all. llms.txt is one of them. */
  readonly markdownWanted: readonly (RequestCount & { readonly path: string })[]
  /** 404s at another spelling of a `page` that the site serves. */
  readonly wrongAddresses: readonly (RequestCount & { readonly path: string; readonly page: string })[]
  readonly missingSections: readonly (RequestCount & { readonly path: string; readonly section: string })[]
  /** `top` is the first result of the latest search for this query, if that search was answered. */
  readonly searches: readonly (RequestCount & {
    readonly query: string
    readonly byPeople?: number
    readonly top?: string
  })[]
  /** The searches that no result seemed to answer. */
  readonly emptySearches: readonly (RequestCount & { readonly query: string })[]
  readonly referrals: readonly (RequestCount & { readonly name: string })[]
  readonly heuristic: readonly (RequestCount & { readonly name: string; readonly userAgent: string })[]
  /** With `--robots`. `path` is the first denied path that the agent asked for. */
  readonly ignoredRobots?: readonly (RequestCount & { readonly name: string; readonly path: string })[]
  /** With `--ranges`. These requests are in no other list. */
  readonly impostors?: readonly (RequestCount & { readonly name: string })[]
}

export interface Report extends Lists {
  /** All requests in the period, from people too. */
  readonly requests: number
  readonly agentRequests: number
  /** Lines that could not be read. */
  readonly skipped: number
  readonly firstSkipped?: SkippedLine
  /** The times of the first and the last request. */
  readonly from?: string
  readonly to?: string
  /** The pages that agents read, by what they got. */
  readonly reads: { readonly markdown: number; readonly html: number; readonly other: number; readonly unknown: number }
  /** Estimated tokens before and after conversion, summed over the reads for which the log has both. */
  readonly tokens?: { readonly before: number; readonly after: number }
  /** Two periods of equal length to compare, if the logs reach back far enough. */
  readonly trend?: { readonly current: PeriodCount; readonly previous: PeriodCount }
  readonly timeline: { readonly unit: TimeUnit; readonly intervals: readonly Interval[] }
  /** For each list that reached its memory limit, the most by which one of its counts can be too low. */
  readonly approximate: Readonly<Partial<Record<keyof Lists, number>>>
  /** What these logs cannot show, and whatever else a reader must know about the figures. */
  readonly notes: readonly string[]
}
