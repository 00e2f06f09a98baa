import type { IncomingMessage } from 'node:http'
import type { Visit } from '../../serve/observe/visit.ts'

/** What a server tells its owner. */
export interface Log {
  started(url: string, target: string): void
  visit(visit: Visit): void
  /** Logs a request that agentlane ignores. `startedAt` is from `performance.now()`. */
  other(req: IncomingMessage, target: string, status: number, startedAt: number): void
  warning(error: unknown): void
}
