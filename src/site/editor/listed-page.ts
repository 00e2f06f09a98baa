import { pageIdentity, splitQuery } from '../paths.ts'
import type { PageFacts } from './facts.ts'

/** A page as the indexer hands it to `arrange`. */
export interface ListedPage {
  readonly path: string
  readonly title?: string
  readonly description?: string
  readonly language?: string
  readonly facts: PageFacts
}

/** The keys of the folders above a key, innermost first, without the root. */
export function foldersAbove(key: string): string[] {
  const folders: string[] = []
  const { path } = splitQuery(key)
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.push(path.slice(0, end))
  return folders
}

/** The page at the root, else the one that all others are below, as `/en/` is on a site with locales. */
export function homeOf<Page extends { readonly path: string }>(pages: readonly Page[]): Page | undefined {
  const keys = pages.map(({ path }) => pageIdentity(path))
  const top = keys.reduce((a, b) => (b.length < a.length ? b : a), keys[0] ?? '')
  const isHome = top === '' || (keys.length > 1 && keys.every((key) => `${key}/`.startsWith(`${top}/`)))
  return isHome ? pages[keys.indexOf(top)] : undefined
}
