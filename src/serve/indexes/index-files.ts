import { LRUCache } from 'lru-cache'
import type { SiteIdentity } from '../../site/formats/index-parts.ts'
import { folderIndexFiles, LLMS_TXT_PATH, pagesByFolder } from '../../site/formats/llms-folder.ts'
import { llmsTxtFiles } from '../../site/formats/llms-txt.ts'
import { sitemapMarkdown } from '../../site/formats/sitemap-md.ts'
import { skillFiles, type Topic, topicsOf } from '../../site/formats/skill.ts'
import { decodePath, encodePath, lastSegment } from '../../site/paths.ts'
import type { Entry, SiteIndex } from '../../site/store/entry.ts'
import type { Settings } from '../options/settings.ts'
import { siteIdentityOf } from './plan.ts'

/**
 * A cache of the files made from each index, by the root URL in their links. Making them takes a second for a large
 * site.
 */
const made = new WeakMap<SiteIndex, LRUCache<string, Map<string, string>>>()
const folders = new WeakMap<SiteIndex, Map<string, Entry[]>>()
const topics = new WeakMap<SiteIndex, Topic[]>()
const CACHED_ROOTS = 4
const PLACEHOLDER_SUFFIX = '.agentlane.invalid'

/**
 * Clients choose the Host, so the cached files are made with a placeholder root, which is replaced for each request.
 * The placeholder is at least as long as the real root, so the files stay within their size limit.
 */
function placeholderFor(root: string): string {
  const length =
    root.length <= 48 ? Math.max(32, 16 * Math.ceil(root.length / 16)) : 4 ** Math.ceil(Math.log2(root.length) / 2)
  return 'https://'.padEnd(length - PLACEHOLDER_SUFFIX.length, 'x') + PLACEHOLDER_SUFFIX
}

/** Keeps a Host that the client chose from being read as Markdown. */
const escapeRoot = (root: string): string =>
  root.replace(/[^\w:/.%[\]~-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)

/** The text of an llms.txt, one of its section indexes or /sitemap.md; undefined when the index has no such file. */
export function indexFileText(index: SiteIndex, settings: Settings, root: string, path: string): string | undefined {
  const safeRoot = escapeRoot(root)
  const named = settings.publicRoot ?? placeholderFor(safeRoot)
  const byRoot = made.get(index) ?? new LRUCache({ max: CACHED_ROOTS })
  const files = byRoot.get(named) ?? new Map<string, string>()
  made.set(index, byRoot.set(named, files))
  // The folder's path is normalised, so that clients cannot fill the cache with other spellings of it.
  const folder = encodePath(decodePath(LLMS_TXT_PATH.exec(path)?.[1] ?? ''))
  if (!files.has(path === '/sitemap.md' ? path : `${folder}/llms.txt`)) {
    for (const file of filesWith(path, folder, index, siteIdentityOf(settings, named))) files.set(...file)
  }
  const text = files.get(`${folder}/${lastSegment(path)}`)
  if (settings.publicRoot) return text
  // A site without a title is named after its host, so the placeholder is also replaced without its scheme.
  const withoutScheme = (url: string): string => url.slice(url.indexOf('//') + 2)
  return text?.replaceAll(named, safeRoot).replaceAll(withoutScheme(named), withoutScheme(safeRoot))
}

/** The files that are made together with the one at `path`. */
function filesWith(path: string, folder: string, index: SiteIndex, site: SiteIdentity): Map<string, string> {
  if (path === '/sitemap.md') return new Map([[path, sitemapMarkdown(index, site)]])
  if (!folder) return llmsTxtFiles(index, site)
  if (!folders.has(index)) folders.set(index, pagesByFolder(index))
  const pages = folders.get(index)?.get(decodePath(folder))
  return pages ? folderIndexFiles(index, site, folder, pages) : new Map()
}

/** The text of the skill's SKILL.md or of one of its indexes; undefined for a skill of another name. */
export async function skillFileText(
  index: SiteIndex,
  settings: Settings,
  root: string,
  path: string,
): Promise<string | undefined> {
  const site = siteIdentityOf(settings, settings.publicRoot ?? escapeRoot(root))
  if (!topics.has(index)) topics.set(index, topicsOf(index, site.groups))
  return (await skillFiles(index, site, topics.get(index))).get(path)
}
