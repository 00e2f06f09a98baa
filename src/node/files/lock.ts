import { mkdirSync } from 'node:fs'
import { join } from 'node:path'

const LOCK_NAME = '.agentlane-lock'
/** The lock of a process that was killed is taken over after this many milliseconds. */
const STALE_AFTER = 20_000

/**
 * Runs `work` while holding this folder's lock. `assertHeld` throws if another process has taken the lock over, which
 * happens when this one was suspended. Call it before any step that two processes must not run at once.
 */
export async function withLock<Result>(
  folder: string,
  work: (assertHeld: () => void) => Promise<Result>,
): Promise<Result> {
  // Loaded late, since it installs signal handlers.
  const { default: lockfile } = await import('proper-lockfile')
  mkdirSync(folder, { recursive: true })
  let loss: Error | undefined
  const take = (): Promise<() => Promise<void>> =>
    lockfile.lock(folder, {
      lockfilePath: join(folder, LOCK_NAME),
      stale: STALE_AFTER,
      update: 2000,
      onCompromised(cause) {
        loss = new Error(`another run has taken over ${folder}; run this one again`, { cause })
      },
    })
  // The library's own retries would also wait for ever on a folder that cannot be written.
  const acquire = (): Promise<() => Promise<void>> =>
    take().catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error
      await new Promise((resolve) => setTimeout(resolve, 200))
      return acquire()
    })
  const release = await acquire()
  try {
    return await work(() => {
      if (loss) throw loss
    })
  } finally {
    if (!loss) await release()
  }
}
