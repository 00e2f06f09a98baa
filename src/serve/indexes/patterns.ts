import { mayBePage } from '../../site/paths.ts'
import { UnmatchedPatterns } from '../../site/unmatched-patterns.ts'
import { DEFAULT_EXCLUDE_PATHS } from '../options/exclude.ts'
import type { Settings } from '../options/settings.ts'

/** Excluding these turns off what agentlane itself adds to a site. */
const OWN_PATH = /^\/(?:llms|sitemap\.md|\.well-known|agentlane-)/

/**
 * The owner's patterns, to be checked against the site's pages. `excludePaths` are left out for an application,
 * where they mostly name routes that no sitemap lists.
 */
export function unmatchedPatterns({ excludePaths = [], site }: Settings, withExcluded: boolean): UnmatchedPatterns {
  const meansPages = (pattern: string): boolean =>
    !DEFAULT_EXCLUDE_PATHS.includes(pattern) && !OWN_PATH.test(pattern) && mayBePage(pattern.replace(/\.md$/, ''))
  const lists = {
    excludePaths: withExcluded ? excludePaths.filter(meansPages) : [],
    'site.unlisted': site?.unlisted ?? [],
    'site.groups': site?.groups?.flatMap(({ paths }) => paths) ?? [],
  }
  return new UnmatchedPatterns(
    Object.entries(lists).flatMap(([option, patterns]) => patterns.map((pattern) => ({ option, pattern }))),
  )
}
