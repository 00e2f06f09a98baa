// Which page a Markdown file is. Names are decoded paths from the site's root, such as `/guide/README.md`.
import { encodePath, lastSegment } from '../../paths.ts'

export const MARKDOWN_FILE = /\.(?:mdx?|markdown)$/i
/** These give the order of the pages: Docsify's, and mdBook's and GitBook's. */
export const MENU_FILE = /\/(?:_sidebar|SUMMARY)\.md$/
/** A folder's own page, in the order of precedence. */
const FOLDER_PAGES = ['index', '_index', 'readme']

const stemOf = (name: string): string => name.replace(MARKDOWN_FILE, '')

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf('/') + 1)

/** A name that starts with `_` is a part of other pages, except for Hugo's `_index.md`. */
export const isPageFile = (name: string): boolean => !MENU_FILE.test(name) && !/\/_(?!index\.)[^/]*$/.test(name)

/** The URL path of each file's page: `/a` for `/a.md`, and `/a/` for `/a/index.md` or else `/a/README.md`. */
export function pagePathsOf(names: readonly string[], otherPages: readonly string[] = []): Map<string, string> {
  const rankOf = (name: string): number => FOLDER_PAGES.indexOf(stemOf(lastSegment(name)).toLowerCase())
  const paths = new Map<string, string>()
  const taken = new Set(otherPages)
  for (const name of names.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const choices = [...(rankOf(name) < 0 ? [] : [folderOf(name)]), stemOf(name), name.replace(/\.(?=\w+$)/, '-')]
    const path = choices.find((choice) => !taken.has(choice)) ?? name
    taken.add(path)
    paths.set(name, encodePath(path))
  }
  return new Map(names.map((name) => [name, paths.get(name) as string]))
}

/** Docusaurus and others leave out of a page's URL the numbers that order its file, as in `01-start/02-install.md`. */
export const withoutNumbers = (name: string): string => name.replace(/\/\d+[-_.](?=\D)/g, '/')

/** One spelling for the ways in which a link can name a file: `a.md`, `a.mdx`, `a.html`, `a` and `a/`. */
export function linkKey(name: string): string {
  return stemOf(name)
    .replace(/\.html$/, '')
    .replace(/\/(?:_?index|readme)?$/i, '')
    .toLowerCase()
}
