import type { RequestContext } from '../host.ts'
import type { Decision } from '../identify/decision.ts'
import type { Settings } from '../options/settings.ts'
import { describeVisit, withErrorAsMessage } from './describe-visit.ts'
import type { Outcome, Visit, VisitVerification } from './visit.ts'

/**
 * A platform without `waitUntil` may stop once it has responded, so the response waits this long for a verification.
 */
const VERIFICATION_GRACE = 200

/**
 * Calls the hooks for a request. If it returns a promise, the response should wait for it. That promise never rejects.
 */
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
  const visit = describeVisit(settings, decision, outcome, request)
  const tell = async (told: Visit): Promise<void> => {
    try {
      onRequest?.(told)
      await onVisit?.(withErrorAsMessage(told))
    } catch (error) {
      settings.onError(error)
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

async function verification(
  verify: NonNullable<Settings['verify']>,
  request: () => Request,
): Promise<VisitVerification> {
  try {
    return await verify(request())
  } catch (error) {
    return { status: 'unverified', reason: error instanceof Error ? error.message : 'the verifier failed' }
  }
}
