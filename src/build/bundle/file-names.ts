// Gives each page of a bundle a file name that survives `npm pack` and every common file system.
import { decodePath, splitQuery } from '../../site/paths.ts'

/** The bundle's map. */
export const MAP_NAME = 'AGENTS.md'

/** File systems allow 255 bytes. This leaves room for a number and the extension. */
const MAX_NAME_BYTES = 200
/** What Windows forbids in a name, and what would need escaping in a link. */
const UNSAFE = /[\p{Cc}\p{Cs}\s<>:"/\\|?*#%&()[\]`]+/gu
/** Windows reserves device names. npm leaves the others out of a package, and readers skip hidden files. */
const RESERVED = /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|node_modules$|cvs$|\.)/i

/**
 * In a folder of Markdown these names mean an included fragment or a menu, so a search of the bundle would skip them.
 */
const NO_PAGE = /^_|^SUMMARY$/

function safeName(segment: string): string {
  const name = decodePath(segment).normalize('NFC').replace(UNSAFE, '-')
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES))
  return name.slice(0, read).replace(/\.$/, '_')
}

function folderName(segment: string): string {
  // A folder named like a page's file would collide with that file.
  const name = safeName(segment).replace(/\.(?:md|orig)$/i, '$&_')
  return RESERVED.test(name) ? `_${name}` : name
}

/** The folders of a page's file, and its name without the extension. */
function partsOf(target: string): { folders: string[]; stem: string } {
  const { path, search } = splitQuery(target)
  const segments = path.split('/')
  const name = safeName((segments.pop()?.replace(/\.(?:html?|mdx?)$/i, '') || 'index') + search)
  const stem = RESERVED.test(name) || NO_PAGE.test(name) ? `page-${name}` : name
  return { folders: segments.filter(Boolean).map(folderName), stem }
}

/**
 * The file of each page, by the page's path. Names that differ only in case are one file on macOS and Windows, so the
 * later ones get a number. The order of `paths` makes no difference.
 */
export function fileNamesOf(paths: readonly string[]): Map<string, string> {
  const folderSpellings = new Map<string, string>()
  const spell = (parent: string, name: string): string => {
    const key = `${parent}${name}/`.toLowerCase()
    if (!folderSpellings.has(key)) folderSpellings.set(key, `${parent}${name}/`)
    return folderSpellings.get(key) as string
  }
  const wanted = paths.toSorted().map((path) => {
    const { folders, stem } = partsOf(path)
    return { path, stem: folders.reduce(spell, '') + stem }
  })

  const names = new Map<string, string>()
  const taken = new Set([MAP_NAME.toLowerCase()])
  const take = (path: string, name: string): boolean => {
    if (taken.has(name.toLowerCase())) return false
    taken.add(name.toLowerCase())
    names.set(path, name)
    return true
  }
  // Numbers are given last, so that a page that is really called `a-2` keeps its name.
  const lastNumbers = new Map<string, number>()
  for (const { path, stem } of wanted.filter((each) => !take(each.path, `${each.stem}.md`))) {
    let number = (lastNumbers.get(stem.toLowerCase()) ?? 1) + 1
    while (!take(path, `${stem}-${number}.md`)) number++
    lastNumbers.set(stem.toLowerCase(), number)
  }
  return names
}
