import { constants, getPriority, setPriority } from 'node:os'
import { isMainThread } from 'node:worker_threads'

/** Lets other work run first. On Linux this affects the calling thread, and elsewhere the whole process. */
export function lowerPriority(): void {
  try {
    setPriority(Math.min(constants.priority.PRIORITY_LOW, getPriority() + 5))
  } catch {
    // Some sandboxes forbid changing the priority. The work then runs at the normal one.
  }
}

/** On a worker thread, lets the main thread run first. Only Linux gives each thread a priority of its own. */
export function lowerThreadPriority(): void {
  if (!isMainThread && process.platform === 'linux') lowerPriority()
}
