// A folder's own locks: the pages that its web server or host would keep behind a login are excluded.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../../http/failure.ts'
import { groupBy } from '../../../site/group-by.ts'
import { decodeMarkdown } from '../../../site/page/authored.ts'
import { encodePath, pageIdentity } from '../../../site/paths.ts'
import { MARKDOWN_FILE, pagePathsOf } from '../../../site/sources/markdown/file-names.ts'
import { HOST_FILES, type IsLocked } from './host-rules.ts'
import { type Htaccess, htaccessLocks, parseHtaccess } from './htaccess.ts'
import { listFiles } from './list-files.ts'

const HTML_FILE = /\.html?$/i
/** The other files that a page can be made from. */
const SOURCE_FILE = /\.(?:mdx?|markdown)$|[/.](?:openapi|swagger)\.(?:json|ya?ml)$/i
/** Any of these may be a description that a public viewer shows, or a part of one. */
const DATA_FILE = /\.(?:json|ya?ml)$/i
const PATTERNS_SHOWN = 5

/**
 * The patterns of a folder's locked pages. `warn` gets one line if there are any.
 * Throws if a file of locks cannot be read, since any page might then be private.
 */
export function lockedPathsOf(folder: string, warn: (error: Error) => void): string[] {
  const { patterns, files } = findLocks(folder)
  if (patterns.length === 0) return []
  const shown = patterns.slice(0, PATTERNS_SHOWN).map((pattern) => decodeURI(pattern).replace(/\$$/, ''))
  const more = patterns.length > shown.length ? ` and ${patterns.length - shown.length} more` : ''
  const what = patterns[0] === '/*' ? 'every page' : shown.join(', ') + more
  warn(new Error(`behind a login in ${files.join(' and ')}, and so excluded: ${what}`))
  return patterns
}

/** The patterns of the locked pages, and the names of the files that lock them. */
export function findLocks(folder: string): { patterns: string[]; files: string[] } {
  const locks = new Map<string, IsLocked>([['.htaccess', apacheLocks(folder)]])
  for (const [file, parse] of Object.entries(HOST_FILES)) {
    const isLocked = readLocks(join(folder, file), parse)
    if (isLocked) locks.set(file, isLocked)
  }
  const names = pageFiles(listFiles(folder).sort())
  const files = [...locks].filter(([, isLocked]) => names.some(isLocked)).map(([file]) => file)
  const isLocked: IsLocked = (name) => files.some((file) => locks.get(file)?.(name))
  if (files.length === 0) return { patterns: [], files }
  const paths = pagePathsOf(names.filter((name) => MARKDOWN_FILE.test(name)))
  const htmlPages = new Set(names.filter((name) => HTML_FILE.test(name)).map(pageIdentity))
  const patternOf = (name: string): string => {
    if (DATA_FILE.test(name) && !SOURCE_FILE.test(name)) return `${encodePath(name)}$`
    // An OpenAPI description has pages below its name.
    if (!HTML_FILE.test(name) && !paths.has(name)) return `${encodePath(name.replace(/\.\w+$/, ''))}*`
    // README.md is its folder's page, unless there is an index.html.
    const path = paths.get(name)
    return `${path && !htmlPages.has(pageIdentity(path)) ? path : encodePath(name)}$`
  }
  return { patterns: patternsOf('/', names, isLocked, patternOf), files }
}

/**
 * The files whose locks count. Many sites refuse `*.md`, which must lock neither a page whose HTML is public nor the
 * sitemap.md of an earlier build.
 */
function pageFiles(names: readonly string[]): string[] {
  const html = names.filter((name) => HTML_FILE.test(name))
  const pages = new Set([...html.map(pageIdentity), '/sitemap.md'])
  const isSource = (name: string): boolean =>
    SOURCE_FILE.test(name) || (DATA_FILE.test(name) && !Object.hasOwn(HOST_FILES, name.slice(1)))
  return [...html, ...names.filter((name) => isSource(name) && !pages.has(pageIdentity(name)))]
}

/** The patterns for the locked files below `folder`. A whole folder gets one, which also covers pages added later. */
function patternsOf(
  folder: string,
  names: readonly string[],
  isLocked: IsLocked,
  patternOf: (name: string) => string,
): string[] {
  if (isLocked(`${folder}any-new-page.html`) && names.every(isLocked)) return [`${encodePath(folder)}*`]
  const byChild = groupBy(names, (name) => name.slice(0, name.indexOf('/', folder.length) + 1))
  return [...byChild].flatMap(([child, members]) =>
    child ? patternsOf(child, members, isLocked, patternOf) : members.filter(isLocked).map(patternOf),
  )
}

function apacheLocks(root: string): IsLocked {
  const chains = new Map<string, readonly Htaccess[]>()
  const chainOf = (name: string): readonly Htaccess[] => {
    if (name === '') return []
    const folder = name.slice(0, name.lastIndexOf('/'))
    const known = chains.get(folder)
    if (known) return known
    const own = readLocks(join(root, folder, '.htaccess'), parseHtaccess)
    const chain = own ? [...chainOf(folder), own] : chainOf(folder)
    chains.set(folder, chain)
    return chain
  }
  return (name) => htaccessLocks(chainOf(name), name)
}

function readLocks<Locks>(file: string, parse: (text: string) => Locks): Locks | undefined {
  try {
    return parse(decodeMarkdown(readFileSync(file)))
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw new Error(`${file} says which pages need a login, but cannot be read: ${messageOf(error)}`)
  }
}
