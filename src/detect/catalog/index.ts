import { ASSISTANTS } from './assistants.ts'
import { BROWSERS } from './browsers.ts'
import { CODING } from './coding.ts'
import type { CatalogRow } from './row.ts'
import { SEARCH } from './search.ts'
import { TRAINING } from './training.ts'
import { UNKNOWN } from './unknown.ts'

/** Why an agent fetches pages. */
export type AgentPurpose = 'assistant' | 'coding' | 'search' | 'training' | 'browser' | 'unknown'

export type CatalogAgent = CatalogRow & { purpose: AgentPurpose }

// Coding agents come first: Claude Code sends `Claude-User` as well as its own token.
const ROWS: readonly (readonly [AgentPurpose, readonly CatalogRow[]])[] = [
  ['coding', CODING],
  ['browser', BROWSERS],
  ['assistant', ASSISTANTS],
  ['search', SEARCH],
  ['training', TRAINING],
  ['unknown', UNKNOWN],
]

/** Every known agent. Where a User-Agent has the tokens of two, the earlier wins. */
export const CATALOG: readonly CatalogAgent[] = ROWS.flatMap(([purpose, rows]) =>
  rows.map((row) => ({ ...row, purpose })),
)

/** What `withAgentUserAgent` appends for this agent. */
export function shellToken(agent: CatalogRow): string {
  return `agent/${agent.name}`
}

/**
 * Every catalogued User-Agent token. Some are ordinary words (`Gemini`, `Cursor`), so do not search a
 * User-Agent for them yourself: `getRequestAgent` knows where they count.
 */
export const BOT_USER_AGENTS: readonly string[] = Object.freeze(
  CATALOG.flatMap((agent) => [
    ...(agent.tokens ?? []),
    ...(agent.brands ?? []),
    ...(agent.shell ? [shellToken(agent)] : []),
  ]),
)
