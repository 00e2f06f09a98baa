// Writes the snapshot that snapshot.ts reads.

import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { decodeHtml } from '../markdown/decode.ts'
import { rootPathOf } from '../serve/options/settings.ts'
import { decodeJson, type PageText } from '../site/page/page-text.ts'
import { mayBePage, pageIdentity } from '../site/paths.ts'
import { INDEX_MANIFEST } from '../site/store/stored-format.ts'
import { link } from '../site/text.ts'
import { buildIndex, INDEX_FOLDER, ownFile } from './built-index.ts'
import { type BuiltPage, frontMatterOf } from './page.ts'
import type { Build } from './plan.ts'
import type { Snapshot, SnapshotPage } from './snapshot.ts'

const CRAWL_FILE = /^(?:robots\.txt|sitemap[\w.-]*\.xml)$/

/** Edge platforms limit a server's size to a few megabytes. Pages past this are a link to their `.md` file. */
const MAX_CHARACTERS = 2_000_000

async function pagesOf(build: Build, built: readonly BuiltPage[]): Promise<Pick<Snapshot, 'pages' | 'navigations'>> {
  const { plan, settings } = build
  const pages: Record<string, SnapshotPage> = {}
  const navigations = new Map<string, number>()
  // All links are kept once, in the first page, to which the others link: a crawl that meets any page finds them.
  const first = built[0]?.path ?? '/'
  const reached = new Set(built.map(({ path }) => path))
  let room = plan.serverMayBeLarge ? Number.POSITIVE_INFINITY : MAX_CHARACTERS
  let leftOut = 0
  for (const page of built) {
    const reading = await page.reading()
    const { summary, robotsTag, forward, navigation, links } = reading
    for (const path of links) if (mayBePage(path)) reached.add(path)
    let text = reading.text && decodeJson<PageText>(reading.text)
    const isNewMenu = navigation !== undefined && !navigations.has(navigation)
    room -= (text?.markdown.length ?? 0) + (isNewMenu ? navigation.length : 0)
    if (isNewMenu && room >= 0) navigations.set(navigation, navigations.size)
    if (text && room < 0) {
      const markdown = `This page's text is at ${link(page.link, rootPathOf(settings) + page.link)}.`
      text = { markdown, anchors: [], origins: [] }
      leftOut++
    }
    const rest = { frontMatter: frontMatterOf(build, reading), navigation: navigations.get(navigation ?? '') }
    pages[pageIdentity(page.path)] = { summary, robotsTag, forward, text, links: [first], ...rest }
  }
  const hub = pages[pageIdentity(first)]
  if (hub) pages[pageIdentity(first)] = { ...hub, links: [...reached] }
  if (leftOut > 0 && settings.site?.index === undefined) {
    const remedy = `set site.index to "/${INDEX_FOLDER}"`
    plan.onWarning(`the server's bundle has no room for the text of ${leftOut} pages; to search them, ${remedy}`)
  }
  return { pages, navigations: [...navigations.keys()] }
}

async function crawlFilesOf(build: Build): Promise<Snapshot['files']> {
  const files: Record<string, Snapshot['files'][string]> = {}
  for (const name of [...readdirSync(build.source.root), ...readdirSync(build.output.folder)]) {
    const bytes = CRAWL_FILE.test(name) ? await ownFile(build, name) : undefined
    const type = name.endsWith('.xml') ? 'application/xml' : 'text/plain'
    if (bytes) files[`/${name}`] = { type: `${type}; charset=utf-8`, body: decodeHtml(bytes) }
  }
  return files
}

/** Writes the module that the server loads on first need, and the stored index if `site.index` waits for one. */
export async function embedSnapshot(build: Build, pages: readonly BuiltPage[], file: string): Promise<void> {
  const { settings, root, output } = build
  const snapshot: Snapshot = {
    origin: new URL(root).origin,
    ...(await pagesOf(build, pages)),
    files: await crawlFilesOf(build),
  }
  writeFileSync(file, `export default JSON.parse(${JSON.stringify(JSON.stringify(snapshot))})\n`)
  // One that is there already has come from the site's public folder, and may hold the server's pages too.
  const hasIndex = existsSync(join(output.folder, INDEX_FOLDER, INDEX_MANIFEST))
  if (basename(settings.site?.index ?? '') === INDEX_FOLDER && !hasIndex) await buildIndex(build, pages)
}
