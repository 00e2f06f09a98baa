// Tells the pages that a generator adds from those that an author wrote. A name alone is rarely enough: a manual can
// have a chapter on search, on tags or on status 404.
import { pageIdentity, splitQuery } from '../paths.ts'

export type PageKind = 'error' | 'search' | 'template' | 'tags' | 'index' | 'source' | 'releases'

interface Signs {
  /** In lower case, without a trailing slash or `.html`. */
  readonly path: string
  readonly title: string
  readonly isShort: boolean
  readonly hasProse: boolean
  /** Directly below the root of the site, of a language or of a version. */
  readonly isAtRoot: boolean
}

const SHORT_PAGE = 600
const AT_ROOT = /^(?:\/(?:[a-z]{2}(?:[-_][a-z]{2,4})?|v?\d+(?:\.\w+)*|latest|stable))*\/[^/]*$/

const KINDS: readonly (readonly [PageKind, (signs: Signs) => boolean])[] = [
  [
    'error',
    ({ path, title, isShort, isAtRoot }) =>
      /\/(?:40[134]|50[0x]|_?not-found)$/.test(path) && (isAtRoot || (isShort && /page not found/i.test(title))),
  ],
  ['search', ({ path, isShort, isAtRoot, hasProse }) => path.endsWith('/search') && isShort && (isAtRoot || !hasProse)],
  // Sphinx copies a theme's whole folder of assets.
  ['template', ({ path, title }) => !title && path.includes('/_static/')],
  ['source', ({ path }) => /\/_modules(?:\/|$)/.test(path)],
  ['index', ({ path }) => /\/(?:genindex(?:-[^/]+)?|(?:\w+-)?modindex|bookindex|page\/\d+)$/.test(path)],
  ['index', ({ path, hasProse }) => !hasProse && /\/(?:contents|toc|site-?map|archives?|authors)$/.test(path)],
  // A blog's posts by date, author or category. Elsewhere such a page can head a chapter.
  [
    'index',
    ({ path, hasProse }) => !hasProse && /\/blog\/(?:(?:archives?\/)?\d{4}(?:\/\d\d)*|authors?\/[^/]+)$/.test(path),
  ],
  ['tags', ({ path, hasProse }) => !hasProse && /\/blog\/categor(?:y|ies)\/[^/]+$/.test(path)],
  ['tags', ({ path, hasProse }) => !hasProse && /\/(?:tags|categories)$/.test(path)],
  [
    'tags',
    ({ path, title, hasProse }) =>
      /\/tags?\/[^/]+$/.test(path) && (!hasProse || /\btagged\b|^tag: |\barchives?\b/i.test(title)),
  ],
  ['releases', ({ path }) => /\/(?:change-?logs?|release[-_]?notes|relnotes|whats-?new)(?:\/|$)/.test(path)],
  [
    'releases',
    ({ path, title }) =>
      /\/(?:releases?|changes|history)(?:[/-]|$)/.test(path) &&
      /\d\.\d|release (?:\d|notes|history)|change ?log/i.test(title),
  ],
]

/** The kind of a page that is no ordinary content. The first row that matches wins. */
export function kindOf(
  target: string,
  page: { readonly title: string; readonly length: number; readonly hasProse: boolean },
): PageKind | undefined {
  const path = pageIdentity(splitQuery(target).path).toLowerCase()
  const signs = { ...page, path, isShort: page.length < SHORT_PAGE, isAtRoot: AT_ROOT.test(path) }
  return KINDS.find(([, matches]) => matches(signs))?.[0]
}
