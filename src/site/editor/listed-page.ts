import { pageIdentity, splitQuery } from '../paths.ts'
import type { ListingFacts } from './facts.ts'

/** A page as the indexer hands it to `arrange`. */
export interface ListedPage {
  readonly path: string
  readonly title?: string
  readonly description?: string
  readonly language?: string
  readonly facts: ListingFacts
}

/** The keys of the folders above a key, innermost first, without the root. */
export function foldersAbove(key: string): string[] {
  const folders: string[] = []
  const { path } = splitQuery(key)
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.push(path.slice(0, end))
  return folders
}

/** The page at the root, or else the page that all others are below, such as `/en/` on a site with languages. */
export function homeOf<Page extends { readonly path: string }>(pages: readonly Page[]): Page | undefined {
  const keys = pages.map(({ path }) => pageIdentity(path))
  const top = keys.reduce((a, b) => (b.length < a.length ? b : a), keys[0] ?? '')
  const isHome = top === '' || (keys.length > 1 && keys.every((key) => `${key}/`.startsWith(`${top}/`)))
  return isHome ? pages[keys.indexOf(top)] : undefined
}

/** The home page. Javadoc for one module or package has none, and is entered by that summary. */
export function entryPageOf<Page extends { readonly path: string }>(pages: readonly Page[]): Page | undefined {
  const home = homeOf(pages)
  if (home) return home
  const depths = pages.map(({ path }) => foldersAbove(pageIdentity(path)).length)
  const least = depths.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY)
  const page = depths.indexOf(least) === depths.lastIndexOf(least) ? pages[depths.indexOf(least)] : undefined
  return page && /\/(?:overview|module|package)-summary\b/.test(page.path) ? page : undefined
}
