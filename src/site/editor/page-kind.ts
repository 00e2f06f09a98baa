// Recognises the pages that a generator adds to those that an author wrote. A name is rarely enough: a manual can
// have a chapter on search, on tags or on status 404.
import { pageIdentity, splitQuery } from '../paths.ts'

export type PageKind = 'error' | 'search' | 'template' | 'tags' | 'index' | 'source' | 'releases' | 'reference'

interface PageSigns {
  /** In lower case, without a trailing slash or `.html`. */
  readonly path: string
  readonly title: string
  /** The page's main heading. */
  readonly heading: string
  readonly markdown: string
  readonly isShort: boolean
  readonly hasProse: boolean
  /** Directly below the root of the site, of a language or of a version. */
  readonly isAtRoot: boolean
  /** A folder's own page, which is often called "Index" for want of a title. */
  readonly isFolderPage: boolean
}

const SHORT_PAGE = 600
const AT_ROOT = /^(?:\/(?:[a-z]{2}(?:[-_][a-z]{2,4})?|v?\d+(?:\.\w+)*|latest|stable))*\/[^/]*$/

/** The titles that Javadoc, Doxygen and rustdoc give to lists of members, users and files, and to their own help. */
const GENERATED_LIST =
  /^Uses of (?:Class|Interface|Package|Enum|Annotation|Record)\b|\b(?:Member List|Directory Reference|Class Hierarchy)$|^Hierarchy (?:For|Summary)\b|^All (?:Classes|Packages)\b|^List of all items\b|^(?:Serialized Form|Constant Field Values|(?:Deprecated|New|Preview) (?:API|List)|JavaDoc Help|Rustdoc (?:help|settings)|Graph Legend)$/
/** Such a title is an index's only if the page is mostly links. */
const INDEX_TITLE =
  /^(?:\S+-)?Index$|^Site ?map$|\b(?:alphabetical|permuted|keyword index|cross.?reference)\b|^(?:Class|File|Namespace) (?:List|Index|Members)$/i
/** The heading of a page that is generated for one package, type, function or file. */
const REFERENCE_HEADING =
  /^(?:Class|Interface|Enum(?: Class|eration)?|Annotation (?:Interface|Type)|Record(?: Class)?|Struct|Trait|Union|Macro|Function|Type Alias|Constant|Variable|Package|Module|Crate) [\w$.:]+(?:<.*)?$/
const DOXYGEN_HEADING = /\b(?:Class|Struct|Union|Namespace|Interface|File)(?: Template)? Reference$/
const SOURCE_TITLE = /\bsource\b|\w\.(?:[ch](?:pp|xx|c|h)?|rs|java|py|go|[jt]sx?)$/i

/** Whether nearly all of a page is its code. */
function isListing(markdown: string): boolean {
  const start = markdown.indexOf('```')
  const end = markdown.indexOf('\n```\n', start + 3)
  return start !== -1 && start < SHORT_PAGE && (end === -1 || markdown.length - end < SHORT_PAGE)
}

/** Whether links make up most of the start of a page. */
function isMostlyLinks(markdown: string): boolean {
  const start = markdown.slice(0, 20_000)
  return start.replace(/\[[^[\]]*\]\([^()]*\)/g, '').length < start.length / 2
}

const KINDS: readonly (readonly [PageKind, (signs: PageSigns) => boolean])[] = [
  [
    'error',
    ({ path, title, isShort, isAtRoot }) =>
      /\/(?:40[134]|50[0x]|_?not-found)$/.test(path) && (isAtRoot || (isShort && /page not found/i.test(title))),
  ],
  ['search', ({ path, isShort, isAtRoot, hasProse }) => path.endsWith('/search') && isShort && (isAtRoot || !hasProse)],
  // Doxygen keeps a page of results for each letter.
  [
    'search',
    ({ path, isShort, hasProse }) => /\/search\/\w+_[\da-f]+$|\/search\/nomatches$/.test(path) && isShort && !hasProse,
  ],
  // Sphinx copies a theme's whole folder of assets.
  ['template', ({ path, title }) => !title && path.includes('/_static/')],
  ['source', ({ path }) => /\/_modules(?:\/|$)/.test(path)],
  [
    'source',
    ({ path, title, markdown }) =>
      (SOURCE_TITLE.test(title) || path.includes('/src-html/')) && /source|src/.test(path) && isListing(markdown),
  ],
  ['index', ({ heading }) => GENERATED_LIST.test(heading)],
  [
    'index',
    ({ title, heading, markdown, isFolderPage }) =>
      (INDEX_TITLE.test(title) || INDEX_TITLE.test(heading)) && !isFolderPage && isMostlyLinks(markdown),
  ],
  ['index', ({ path }) => /\/(?:genindex(?:-[^/]+)?|(?:\w+-)?modindex|bookindex|page\/\d+)$/.test(path)],
  [
    'index',
    ({ path, hasProse }) => !hasProse && /\/(?:contents|toc|hierarchy|site-?map|archives?|authors)$/.test(path),
  ],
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
  ['releases', ({ path }) => /\/(?:change-?logs?|release[-_]?(?:notes|logs?)|relnotes|whats-?new)(?:\/|$)/.test(path)],
  [
    'releases',
    ({ path, title }) =>
      /\/(?:releases?|changes|history)(?:[/-]|$)/.test(path) &&
      /\d\.\d|release (?:\d|notes|history)|change ?log/i.test(title),
  ],
  // A guide called "Function Calling" has that as its title too. A generated page's title is the bare name.
  ['reference', ({ title, heading }) => REFERENCE_HEADING.test(heading) && !title.includes(heading)],
  ['reference', ({ heading }) => DOXYGEN_HEADING.test(heading)],
]

/** The kind of a page that a generator made, or undefined. The first row that matches wins. */
export function kindOf(
  target: string,
  { title, heading, markdown, hasProse }: Pick<PageSigns, 'title' | 'heading' | 'markdown' | 'hasProse'>,
): PageKind | undefined {
  const path = pageIdentity(splitQuery(target).path).toLowerCase()
  const isFolderPage = /\/(?:index\.\w+)?$/.test(splitQuery(target).path)
  const signs = {
    path,
    title,
    heading,
    markdown,
    hasProse,
    isFolderPage,
    isShort: markdown.length < SHORT_PAGE,
    isAtRoot: AT_ROOT.test(path),
  }
  return KINDS.find(([, matches]) => matches(signs))?.[0]
}
