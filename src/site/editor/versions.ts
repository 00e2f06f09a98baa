// Finds folders that hold another version of the same pages: /docs/1.0/install beside /docs/install.

import { groupBy } from '../group-by.ts'
import { pageIdentity } from '../paths.ts'
import { foldersAbove, type ListedPage } from './listed-page.ts'
import { tally } from './tally.ts'

const NUMBERED = /^(?:v(?:ersion)?-?\d+(?:\.(?:\d+|x))*|\d+(?:\.(?:\d+|x))+)(?:-[\w.]+)?$/i
const RELEASED = ['stable', 'current', 'latest']
const UNRELEASED = ['next', 'dev', 'devel', 'main', 'master', 'nightly', 'canary', 'beta', 'unreleased']

interface VersionedPage {
  readonly page: ListedPage
  /** The folder that holds the versions. */
  readonly parent: string
  readonly version: string
  /** The page's key without the version, which it shares with its other versions. */
  readonly plainKey: string
}

function versioned(page: ListedPage): VersionedPage | undefined {
  const segments = pageIdentity(page.path).split('/')
  const at = segments.findIndex(
    (name) =>
      NUMBERED.test(name) || RELEASED.includes(name) || UNRELEASED.includes(name) || name === page.facts.version,
  )
  if (at < 0) return undefined
  const parent = segments.slice(0, at).join('/')
  return { page, parent, version: segments[at] as string, plainKey: segments.toSpliced(at, 1).join('/') }
}

/** Sorts the version to read first to the front. */
function byPreference(a: string, b: string): number {
  const rank = (name: string): number => {
    if (RELEASED.includes(name)) return RELEASED.indexOf(name)
    return RELEASED.length + (UNRELEASED.includes(name) || /\d-/.test(name) ? 1 : 0)
  }
  const number = (name: string): string => name.replace(/^\D+/, '')
  return rank(a) - rank(b) || number(b).localeCompare(number(a), 'en', { numeric: true })
}

/** A label such as "Version 1.0" for each page that is not of the current version, the newest versions first. */
export function otherVersionsOf(pages: readonly ListedPage[]): Map<ListedPage, string> {
  const candidates = pages.flatMap((page) => versioned(page) ?? [])
  const inCandidate = new Set(candidates.map(({ page }) => page))
  const plain = pages.filter((page) => !inCandidate.has(page))
  const plainKeys = new Set(plain.map(({ path }) => pageIdentity(path)))
  const plainStatedIn = tally(
    plain.flatMap(({ path, facts }) => (facts.version ? ['/', ...foldersAbove(pageIdentity(path))] : [])),
  )
  const copies = tally(candidates.map(({ plainKey }) => plainKey))

  const isStated = ({ page, version }: VersionedPage): boolean => page.facts.version === version
  // The folders' own pages do not count as copies, because /releases/1.0/ and /releases/2.0/ are different pages.
  const hasPlainCopy = ({ plainKey, parent }: VersionedPage): boolean => plainKey !== parent && plainKeys.has(plainKey)
  const hasCopy = (each: VersionedPage): boolean =>
    hasPlainCopy(each) || (each.plainKey !== each.parent && (copies.get(each.plainKey) ?? 0) > 1)
  const isVersion = ([name, members]: [string, VersionedPage[]]): boolean => {
    const count = members.filter(hasCopy).length
    // An ordinary section can also be called "next" or "dev", so these names need more copies.
    const enough = UNRELEASED.includes(name) ? Math.max(2, members.length / 2) : members.length / 4
    return members.some(isStated) || count >= enough
  }

  const labels = new Map<ListedPage, string>()
  for (const [parent, family] of groupBy(candidates, (each) => each.parent)) {
    const versions = [...groupBy(family, ({ version }) => version)].filter(isVersion)
    versions.sort(([a], [b]) => byPreference(a, b))
    const members = versions.flatMap(([, each]) => each)
    // The pages outside all version folders are the current version only if they are more than a few, such as /about.
    const plainCopies = new Set(members.filter(hasPlainCopy).map(({ plainKey }) => plainKey)).size
    const plainStated = members.some(isStated) ? (plainStatedIn.get(parent || '/') ?? 0) : 0
    const isPlainCurrent = Math.max(plainCopies, plainStated) >= (versions[0]?.[1].length ?? 0) / 4
    for (const { page, version } of members) {
      if (isPlainCurrent || version !== versions[0]?.[0])
        labels.set(page, `Version ${version.replace(/^v(?:ersion)?-?(?=\d)/i, '')}`)
    }
  }
  return labels
}
