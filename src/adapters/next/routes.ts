// Which folder of the App Router renders a path: https://nextjs.org/docs/app/getting-started/project-structure
import { decodePath, encodePath } from '../../site/paths.ts'

export interface AppRoute {
  /** The URL's segments as the folders spell them, such as `blog` and `[slug]`. */
  readonly segments: readonly string[]
  /** The page.md beside the page. */
  readonly file?: string
}

const KINDS = ['fixed', 'one', 'rest', 'optional rest'] as const

function kindOf(segment: string): (typeof KINDS)[number] {
  if (!/^\[.+\]$/.test(segment)) return 'fixed'
  return segment.startsWith('[[...') ? 'optional rest' : segment.startsWith('[...') ? 'rest' : 'one'
}

const isRouteGroup = (folder: string): boolean => /^\(.*\)$/.test(folder)

/** What a folder adds to the URL: nothing for a route group, undefined for a private folder, slot or interception. */
export function urlSegmentsOf(folder: string): string[] | undefined {
  if (/^(?:[_@]|\(\.+\))/.test(folder)) return undefined
  return isRouteGroup(folder) ? [] : [folder.replace(/^%5F/i, '_')]
}

/**
 * The URL path of a folder below `app`, which is that folder without its route groups.
 *
 * @example
 * routePathToUrl('(shop)/pricing') // '/pricing'
 */
export function routePathToUrl(folder: string): string {
  const names = folder.split(/[/\\]/).filter((name) => !isRouteGroup(name))
  return `/${names.join('/')}`
}

/** The path of a route that has only one. */
export function fixedPath({ segments }: AppRoute): string | undefined {
  if (segments.some((segment) => kindOf(segment) !== 'fixed')) return undefined
  return encodePath(`/${segments.join('/')}`)
}

/** Routes in the order in which Next.js tries them: from the left, a fixed segment comes before a dynamic one. */
export function inPrecedence(routes: readonly AppRoute[]): AppRoute[] {
  const rankOf = ({ segments, file }: AppRoute): string =>
    `${segments.map((segment) => KINDS.indexOf(kindOf(segment))).join('')}${file ? '!' : '#'}`
  return routes
    .map((route) => ({ route, rank: rankOf(route) }))
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .map(({ route }) => route)
}

/** The first of `routes` that renders a percent-encoded path. */
export function findAppRoute(routes: readonly AppRoute[], path: string): AppRoute | undefined {
  const parts = path.split('/').filter(Boolean).map(decodePath)
  return routes.find(({ segments }) => {
    const last = kindOf(segments.at(-1) ?? '')
    const spare = parts.length - segments.length
    const fits = last === 'optional rest' ? spare >= -1 : last === 'rest' ? spare >= 0 : spare === 0
    return fits && segments.every((segment, at) => kindOf(segment) !== 'fixed' || segment === parts[at])
  })
}
