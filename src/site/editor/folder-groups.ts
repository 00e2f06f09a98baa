import { lastSegment } from '../paths.ts'
import { nameOf } from '../text.ts'
import { foldersAbove } from './listed-page.ts'
import { PLAIN_TITLE } from './titles.ts'

const MAX_DEPTH = 3
/** A longer title is a headline, not the name of a section. */
const MAX_NAME = 40

/**
 * Groups pages by their folders, leaving out a folder that they all share, such as /docs/. `titles` has the title for
 * each page's identity. A folder is named after the title of its own page, or else after its path.
 */
export function folderGroups(titles: ReadonlyMap<string, string | undefined>): (key: string) => string[] {
  const folders = new Set([...titles.keys()].flatMap(foldersAbove))
  const chainOf = (key: string): string[] => [...foldersAbove(key).reverse(), ...(folders.has(key) ? [key] : [])]
  const chains = [...titles.keys()].map(chainOf).filter(({ length }) => length > 0)
  const first = chains[0] ?? []
  let depth = 0
  while (depth < first.length && chains.every((chain) => chain[depth] === first[depth])) depth++

  function folderName(folder: string): string {
    const title = titles.get(folder)
    return title && title.length <= MAX_NAME && !PLAIN_TITLE.test(title) ? title : nameOf(lastSegment(folder))
  }

  return (key) => {
    const chain = chainOf(key)
    const own = chain.length > depth ? chain.slice(depth, depth + MAX_DEPTH) : chain.slice(-1)
    return own.map(folderName).filter(Boolean)
  }
}
