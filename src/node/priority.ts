import { constants, getPriority, setPriority } from 'node:os'

/** Lets other work run first. On Linux this affects the calling thread, and elsewhere the whole process. */
export function lowerPriority(): void {
  try {
    setPriority(Math.min(constants.priority.PRIORITY_LOW, getPriority() + 5))
  } catch {
    // Some sandboxes forbid changing the priority. The work then runs at the normal one.
  }
}
