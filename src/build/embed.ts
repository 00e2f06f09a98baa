// Writes the snapshot that snapshot.ts reads.

import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { decodeHtml } from '../markdown/decode.ts'
import { INDEX_FOLDER } from '../node/indexing/index-folder.ts'
import { rootPathOf } from '../serve/options/settings.ts'
import type { CrawledPage, PathRecord } from '../site/indexer/crawl-result.ts'
import { keepInMemory } from '../site/indexer/plan.ts'
import { encodeJson } from '../site/page/page-text.ts'
import { mayBePage } from '../site/paths.ts'
import type { ContentPage } from '../site/store/contents.ts'
import { type IndexToStore, storeIndex } from '../site/store/stored-files.ts'
import { INDEX_MANIFEST } from '../site/store/stored-format.ts'
import { markdownLink } from '../site/text.ts'
import { buildIndex } from './built-index.ts'
import { ownFile } from './own-file.ts'
import { type BuiltPage, frontMatterOf } from './page.ts'
import type { Build } from './plan.ts'
import { SNAPSHOT_KEYS, type Snapshot, type SnapshotFields } from './snapshot.ts'

const CRAWL_FILE = /^(?:robots\.txt|sitemap[\w.-]*\.xml)$/

/**
 * Edge platforms limit a server to a few megabytes. Once this much text is stored, further pages only link to their
 * `.md` file.
 */
const MAX_BYTES = 2_000_000

const textOf = (markdown: string): Uint8Array => encodeJson({ markdown, anchors: [], origins: [] })

async function indexOf(build: Build, built: readonly BuiltPage[]): Promise<IndexToStore> {
  const { plan, settings } = build
  const [pages, crawled]: [(ContentPage & SnapshotFields)[], CrawledPage[]] = [[], []]
  const [records, menus] = [new Map<string, PathRecord>(), new Map<string, string>()]
  let room = plan.serverMayBeLarge ? Number.POSITIVE_INFINITY : MAX_BYTES
  let leftOut = 0
  for (const { path, link: file, extracted } of built) {
    const read = await extracted()
    const { summary, robotsTag, forward, navigation = '', links } = read
    const isNewMenu = navigation !== '' && !menus.has(navigation)
    room -= (read.text?.length ?? 0) + (isNewMenu ? navigation.length : 0)
    if (isNewMenu && room >= 0) menus.set(navigation, String(menus.size))
    const isLeftOut = read.text !== undefined && room < 0
    if (isLeftOut) leftOut++
    const text = isLeftOut
      ? textOf(`This page's text is at ${markdownLink(file, rootPathOf(settings) + file)}.`)
      : read.text
    pages.push({
      path,
      title: '',
      frontMatter: frontMatterOf(build, read),
      robotsTag,
      forward,
      text: keepInMemory(text ?? textOf('')),
    })
    crawled.push({
      path,
      record: { ...summary, navigation: menus.get(navigation), isHtmlOnly: text ? undefined : true },
    })
    records.set(path, { links: links.filter(mayBePage).sort() })
  }
  if (leftOut > 0 && settings.site?.index === undefined) {
    const remedy = `set site.index to "/${INDEX_FOLDER}"`
    plan.onWarning(`the server's bundle has no room for the text of ${leftOut} pages; to search them, ${remedy}`)
  }
  const navigations = new Map(Array.from(menus, ([json, name]) => [name, json]))
  const catalog = { entries: built.map(({ path }) => ({ path })) }
  return {
    contents: { rootPath: '', catalog, pages: pages.sort((a, b) => (a.path < b.path ? -1 : 1)), withheld: new Set() },
    update: { crawl: { pages: crawled, records, navigations, isOrdered: false }, keys: SNAPSHOT_KEYS },
    withoutSearch: true,
  }
}

/** Writes the module that the server loads on first use, and the stored index if `site.index` names it. */
export async function embedSnapshot(build: Build, pages: readonly BuiltPage[], file: string): Promise<void> {
  const { settings, root, source, output } = build
  const files: Record<string, string> = {}
  const manifest = await storeIndex(await indexOf(build, pages), build, (name, bytes) => {
    files[name] = new TextDecoder().decode(bytes)
  })
  files[INDEX_MANIFEST] = JSON.stringify(manifest)
  for (const name of [...readdirSync(source.root), ...readdirSync(output.folder)]) {
    const bytes = CRAWL_FILE.test(name) ? await ownFile(build, name) : undefined
    if (bytes) files[`/${name}`] = decodeHtml(bytes)
  }
  const snapshot: Snapshot = { origin: new URL(root).origin, files }
  writeFileSync(file, `export default ${JSON.stringify(snapshot)}\n`)
  // An index that already exists was copied from the site's public folder. It is kept, as it may hold server pages too.
  const hasIndex = existsSync(join(output.folder, INDEX_FOLDER, INDEX_MANIFEST))
  if (basename(settings.site?.index ?? '') === INDEX_FOLDER && !hasIndex) await buildIndex(build, pages)
}
