// The llms.txt of one folder, which covers the pages under its path (llmstxt.org, version 2).
import { decodePath, lastSegment, splitQuery } from '../paths.ts'
import { type Entry, type SiteIndex, titleOf } from '../store/entry.ts'
import { nameOf } from '../text.ts'
import { namesOf, type SiteIdentity } from './index-parts.ts'
import { llmsTxtFiles } from './llms-txt.ts'

/** llms.txt or one of its section indexes. The group is its folder: '' for the root, else such as `/guide`. */
export const LLMS_TXT_PATH = /^((?:\/[^/]+)*)\/llms(?:-[1-9]\d{0,3})?\.txt$/

/** A page's path as its folder would be spelled: `/guide` for `/guide/`, `/guide/index.html` and `/guide.html`. */
const stemOf = ({ path }: Entry): string => splitQuery(path).path.replace(/(?:\/(?:index\.html?)?|\.html?)$/, '')

/**
 * The pages under each folder in reading order, by the folder's decoded path. A folder counts only if it holds more
 * than its own page, since many generators make a folder of every page.
 */
export function pagesByFolder({ entries }: SiteIndex): Map<string, Entry[]> {
  const stems = entries.map((entry) => decodePath(stemOf(entry)))
  const parentsOf = (stem: string): string[] =>
    Array.from(stem.matchAll(/(?<=.)\//g), ({ index }) => stem.slice(0, index))
  const folders = new Map<string, Entry[]>()
  for (const stem of stems) for (const folder of parentsOf(stem)) if (!folders.has(folder)) folders.set(folder, [])
  for (const [at, stem] of stems.entries()) {
    for (const folder of [...parentsOf(stem), stem]) folders.get(folder)?.push(entries[at] as Entry)
  }
  return folders
}

/** `<folder>/llms.txt`, and for a large folder its section indexes, by path. `folder` is percent-encoded. */
export function folderIndexFiles(
  index: SiteIndex,
  site: SiteIdentity,
  folder: string,
  pages: readonly Entry[],
): Map<string, string> {
  const own = pages.find((page) => decodePath(stemOf(page)) === decodePath(folder))
  const name = own ? titleOf(own) : nameOf(lastSegment(folder))
  const { title, summary } = namesOf(index, site)
  // An old version or a translation gets one link in the site's llms.txt, but its own folder's lists it in full.
  const subject = pages.some(({ optional }) => !optional) ? undefined : pages[0]?.optional
  const entries = pages.map((page) =>
    subject && page.optional === subject ? { ...page, optional: undefined, secondary: undefined } : page,
  )
  const searchUrl = site.searchUrl?.replace(
    /q=$/,
    () => `path=${encodeURIComponent(`${folder}/`).replaceAll('%2F', '/')}&q=`,
  )
  return llmsTxtFiles(
    { entries, cut: index.cut },
    {
      ...site,
      searchUrl,
      title: name === title ? title : `${title}: ${name}`,
      description: own?.description ?? summary,
    },
    folder,
  )
}
