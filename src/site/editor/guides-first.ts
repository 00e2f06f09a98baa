// An agent needs the few guides of a site before its hundreds of generated pages.
import { groupBy } from '../group-by.ts'

const REFERENCE = 'API reference'
/** A section with fewer guides than this is an API reference already, and stays as it is. */
const MIN_GUIDE_SHARE = 0.2
const MIN_GUIDES = 3

/**
 * Moves generated pages out of the sections that they share with guides, into one section after all others. There each
 * is grouped by the innermost group that it had.
 */
export function withGuidesFirst<Page extends { readonly groups: readonly string[] }>(
  pages: readonly Page[],
  isGenerated: (page: Page) => boolean,
): Page[] {
  const moved = new Set<Page>()
  for (const [name, section] of groupBy(pages, ({ groups }) => groups[0])) {
    const generated = section.filter(isGenerated)
    const guides = section.length - generated.length
    if (name === undefined || guides >= Math.max(MIN_GUIDES, MIN_GUIDE_SHARE * section.length))
      for (const page of generated) moved.add(page)
  }
  return [
    ...pages.filter((page) => !moved.has(page)),
    ...[...moved].map((page) => ({ ...page, groups: [REFERENCE, ...page.groups.slice(-1)] })),
  ]
}
