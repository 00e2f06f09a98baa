import { LRUCache } from 'lru-cache'
import type { Host } from '../serve/host.ts'
import { createLane, createSharedServices, type Lane } from '../serve/lane.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'
import { INDEX_THREAD } from './index-thread.ts'

/** The number of lanes is limited, because clients can choose any prefix for a mount such as `/:language`. */
const MAX_MOUNTS = 16

export type LaneAt = (basePath: string) => Lane

/**
 * Makes a lane for each prefix at which the middleware is mounted. Frameworks reveal the prefix only with a request.
 */
export function createMounts(options?: AgentlaneOptions, given: Host = {}): LaneAt {
  const host = { indexWorkers: INDEX_THREAD, ...given }
  const shared = createSharedServices(host)
  const root = createLane(options, host, shared)
  const mounts = new LRUCache<string, Lane>({ max: MAX_MOUNTS })
  return (basePath: string): Lane => {
    // A prefix that starts with `//` is ignored, because in a link `//a` would name another host.
    if (!basePath || basePath.startsWith('//')) return root
    const lane = mounts.get(basePath) ?? createLane(options, { ...host, basePath }, shared)
    mounts.set(basePath, lane)
    return lane
  }
}

/** The prefix that a router took off a request's target to leave `rest`; '' when it rewrote it in another way. */
export function strippedPrefix(target: string, rest: string): string {
  if (target === rest) return ''
  const [path = ''] = target.split('?', 1)
  const [tail = ''] = rest.split('?', 1)
  if (path.endsWith(tail)) return path.slice(0, path.length - tail.length)
  return tail === '/' ? path : ''
}
