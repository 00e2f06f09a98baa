import { messageOf } from '../../http/failure.ts'
import type { Decision } from '../identify/decision.ts'
import type { Settings } from '../options/settings.ts'
import { ownRequestOf } from './own-requests.ts'
import type { Outcome, Visit } from './visit.ts'
import { describeVisitor } from './visitor.ts'

/** The longest host name, and a port. */
const MAX_HOST_LENGTH = 259
const MAX_SECTION_LENGTH = 300

/** Builds the `Visit` for a request and its response. */
export function describeVisit(settings: Settings, decision: Decision, outcome: Outcome, request: () => Request): Visit {
  const { headers, method, signal, startedAt } = decision
  const { isPage: _, path = decision.path, section = sectionOf(decision), agent, ...rest } = outcome
  const { query, results, answered, top, ...result } = rest
  const { time, durationMs } = timingSince(startedAt ?? performance.now())
  return {
    time,
    host: normaliseHost(headers.get('host') ?? new URL(request().url).host),
    path: settings.basePath + path,
    httpMethod: method as Visit['httpMethod'],
    // Only MCP takes a POST, and many of its clients send the User-Agent of an HTTP library.
    ...describeVisitor(headers, settings, method === 'POST'),
    ...(agent && !ownRequestOf(headers) && { agent, method: agent.method }),
    signal,
    ...result,
    durationMs,
    ...(section && { section: section.slice(0, MAX_SECTION_LENGTH) }),
    ...(query !== undefined &&
      !ownRequestOf(headers) && {
        query,
        ...(results !== undefined && { results }),
        ...(answered !== undefined && { answered }),
        ...(top && { top }),
      }),
  }
}

/** The timing of a request that began at this `performance.now()`. */
export function timingSince(startedAt: number): Pick<Visit, 'time' | 'durationMs'> {
  const elapsed = performance.now() - startedAt
  return { time: new Date(Date.now() - Math.floor(elapsed)).toISOString(), durationMs: Math.round(10 * elapsed) / 10 }
}

/** Normalises a Host header for a recorded visit. */
export const normaliseHost = (header: string): string => header.slice(0, MAX_HOST_LENGTH).toLowerCase()

/** `section` is read only if the URL itself asks for Markdown. On other URLs the parameter belongs to the site. */
function sectionOf({ signal, search }: Decision): string | null {
  return signal === 'md-suffix' && search ? new URLSearchParams(search).get('section') : null
}

/**
 * Makes a visit's error serialise as its message. In JSON an Error is `{}`, and an HTTP client's error may hold the
 * request's headers or a circular reference.
 */
export function withErrorAsMessage(visit: Visit): Visit {
  if (visit.error === undefined) return visit
  return Object.defineProperty(visit, 'toJSON', { value: () => ({ ...visit, error: messageOf(visit.error) }) })
}
