// Gives each section of a page the id that `?section=` takes.
import GithubSlugger from 'github-slugger'
import type { SearchAnchor } from '../page.ts'
import { slugOf } from './headings.ts'

interface Unnamed {
  readonly kind: SearchAnchor['kind']
  readonly aliases: readonly string[]
}

const MAX_TERM_SLUG = 48

/** Headings get their slugs first. Other sections then take an id of their own that is still free, or else a slug. */
export function sectionIds<Section extends Unnamed>(
  sections: readonly Section[],
  titlesOf: (section: Section) => readonly string[],
): string[] {
  const slugger = new GithubSlugger()
  const { occurrences } = slugger
  const slugs = sections.map((each) => (each.kind === 'heading' ? slugger.slug(slugOf(titlesOf(each)[0] ?? '')) : ''))
  const reserve = (id: string): void => {
    occurrences[id] ??= 0
  }
  const ids = sections.map(({ aliases }, index) => {
    if (slugs[index]) return slugs[index]
    const free = aliases.find((id) => !(id in occurrences))
    aliases.forEach(reserve)
    return free
  })
  if (ids.every((id) => id !== undefined)) return ids
  for (const { aliases } of sections) aliases.forEach(reserve)
  return sections.map((each, index) => ids[index] ?? slugger.slug(termSlug(titlesOf(each))))
}

/** `force-with-lease` for `-f` and `--force-with-lease=<ref>`: the first name that is more than a letter. */
function termSlug(titles: readonly string[]): string {
  const slugs = titles.map((title) => looseKey(title.replace(/(?<=\w) ?[(=[<].*/, '').slice(0, MAX_TERM_SLUG)))
  return slugOf(slugs.find((slug) => slug.length > 1) ?? slugs[0] ?? '')
}

/** A key that is the same for names and ids that differ only in letter case and punctuation. */
export function looseKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, '')
    .replace(/[\s-]+/g, '-')
    .replace(/^-|-$/g, '')
}
