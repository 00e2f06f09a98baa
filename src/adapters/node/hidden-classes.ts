import type { IncomingMessage, ServerResponse } from 'node:http'

/** Node 24's V8 has no such fault, and there the cure would cost a fifth of a request. */
const IS_AFFECTED = Number.parseInt(process.versions.node, 10) <= 22

/**
 * Express swaps the prototypes of `req` and `res`. Up to Node 22, each property added after that gives the object a
 * hidden class that no other has, so every later read of it misses V8's caches. Deleting a property turns the object
 * into a dictionary, whose class is shared. That saves more time than all of agentlane's work for a person takes.
 */
export function shareHiddenClasses(req: IncomingMessage, res: ServerResponse): void {
  if (!IS_AFFECTED) return
  setAnew(req, 'method')
  setAnew(res, 'sendDate')
}

function setAnew<Target extends object>(target: Target, name: keyof Target): void {
  const value = target[name]
  delete target[name]
  target[name] = value
}
