import { resolve, sep } from 'node:path'
import { targetUrl } from '../indexing/site-target.ts'

/** These folder names do not identify a site, so the parent folder's name is included too. */
const COMMON_FOLDER = /^(?:docs?|dist|build|out|html|public|_?site|content|llms-index)$/i

/** A short name for each source that a command is given, by the source. One that is given twice counts once. */
export function siteNames(targets: readonly string[]): Map<string, string> {
  const places = new Map(targets.map((target) => [placeOf(target), target] as const))
  const nameOf = (place: string): string => {
    if (!place.startsWith(sep) && !/^[a-z]:\\/i.test(place)) return place.replace(/^https?:\/\//, '')
    const segments = place.split(sep)
    const isAmbiguous = (count: number): boolean =>
      [...places.keys()].some((other) => other !== place && other.endsWith(sep + segments.slice(-count).join(sep)))
    let count = 1
    while (count < segments.length - 1 && (isAmbiguous(count) || COMMON_FOLDER.test(segments.at(-count) ?? ''))) count++
    return segments.slice(-count).join('/')
  }
  const names = new Map<string, string>()
  for (const [place, target] of places) {
    const name = nameOf(place)
    names.set(target, [...names.values()].includes(name) ? place : name)
  }
  return names
}

function placeOf(target: string): string {
  return targetUrl(target)?.href.replace(/\/$/, '') ?? (target.startsWith('npm:') ? target : resolve(target))
}
