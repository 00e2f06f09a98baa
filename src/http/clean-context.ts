// An application may keep the logged-in visitor in an AsyncLocalStorage, which all work started by their request
// inherits. Work that is shared between visitors must start outside it.
import { builtInModule } from './built-in.ts'

type Runner = <Result>(work: () => Promise<Result>) => Promise<Result>

export const isWorkerd = (): boolean => globalThis.navigator?.userAgent === 'Cloudflare-Workers'

/**
 * workerd ties a context snapshot to the request that took it. It does call a timeout signal's listeners outside any
 * context, so that is used there.
 */
const afterSignal: Runner = (work) =>
  new Promise((resolve) => AbortSignal.timeout(0).addEventListener('abort', () => resolve(work())))

function snapshotNow(): Runner | undefined {
  const hooks = builtInModule('node:async_hooks')
  return (hooks ?? globalThis).AsyncLocalStorage?.snapshot?.()
}

/** Runs `work` in the async context in which this module was loaded, which is no visitor's. */
export const inCleanContext: Runner = (isWorkerd() ? undefined : snapshotNow()) ?? afterSignal
