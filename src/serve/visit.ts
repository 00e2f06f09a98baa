import { getRequestAgent, type RequestAgent } from '../detect/index.ts'
import type { Decision, Signal } from './decide.ts'
import type { RequestContext } from './host.ts'
import type { Settings } from './settings.ts'

/** What `agentlane/verify` says of a request. */
export interface Verification {
  readonly status: 'verified' | 'invalid' | 'unverified'
  readonly agent?: string
  readonly reason?: string
}

/** One page request, as `onVisit` is told of it. */
export interface Visit {
  /** The requested path, without its query. */
  readonly path: string
  readonly httpMethod: 'GET' | 'HEAD'
  /** Who the client claims to be; absent for a person or any other client. */
  readonly agent?: RequestAgent
  /** How the agent was recognised. */
  readonly method: RequestAgent['method'] | null
  /** Why Markdown was wanted. */
  readonly signal: Signal | null
  /** What was sent. `other` is a redirect, an error without a page, or a file. */
  readonly format: 'markdown' | 'html' | 'other'
  readonly status: number
  /** Estimated tokens of the HTML, where it was read, and of the Markdown. */
  readonly tokens?: { readonly before?: number; readonly after: number }
  readonly error?: unknown
  /** The result of the `verify` option. */
  readonly verification?: Verification
}

export interface Outcome extends Pick<Visit, 'format' | 'status' | 'tokens' | 'error'> {
  readonly isPage: boolean
}

/** A platform without `waitUntil` may stop at the response, so a verification is given this long to finish first. */
const VERIFICATION_GRACE = 200

/** Tells the hooks of a request. The promise, if any, is what a response should wait for; it never rejects. */
export function report(
  settings: Settings,
  decision: Decision,
  outcome: Outcome,
  request: () => Request,
  context?: RequestContext,
): Promise<void> | undefined {
  const onVisit = outcome.isPage ? settings.onVisit : undefined
  const { onRequest } = settings.host
  if (!onVisit && !onRequest) return undefined
  const { isPage: _, ...result } = outcome
  const agent = getRequestAgent(decision, settings)
  const visit: Visit = {
    path: settings.basePath + decision.path,
    httpMethod: decision.method,
    ...(agent && { agent }),
    method: agent?.method ?? null,
    signal: decision.signal,
    ...result,
  }
  const tell = async (told: Visit): Promise<void> => {
    try {
      onRequest?.(told)
      await onVisit?.(told)
    } catch {
      // A hook's failure is its owner's to handle; the visitor is served all the same.
    }
  }
  const verified = settings.verify && onVisit && verification(settings.verify, request)
  const told = verified ? verified.then((found) => tell({ ...visit, verification: found })) : tell(visit)
  context?.waitUntil?.(told)
  if (!verified || context?.waitUntil) return undefined
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, VERIFICATION_GRACE)
    verified.then(() => resolve(clearTimeout(timer)))
  })
}

async function verification(verify: NonNullable<Settings['verify']>, request: () => Request): Promise<Verification> {
  try {
    return await verify(request())
  } catch (error) {
    return { status: 'unverified', reason: error instanceof Error ? error.message : 'the verifier failed' }
  }
}
