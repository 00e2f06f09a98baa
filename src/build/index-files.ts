import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { OBSTACLES } from '../node/indexing/store-site.ts'
import { siteIdentityOf } from '../serve/indexes/plan.ts'
import { folderIndexFiles, pagesByFolder } from '../site/formats/llms-folder.ts'
import { llmsFullText, type MarkdownOf } from '../site/formats/llms-full.ts'
import { llmsTxtFiles } from '../site/formats/llms-txt.ts'
import { sitemapMarkdown } from '../site/formats/sitemap-md.ts'
import { decodeJson, UNKNOWN_ORIGIN } from '../site/page/page-text.ts'
import { encodePath, lastSegment } from '../site/paths.ts'
import { buildIndex } from './built-index.ts'
import { writeFullText } from './full-text.ts'
import { withMarkdownLinks } from './markdown-links.ts'
import type { BuiltPage } from './page.ts'
import { type Build, withoutUnknownOrigin } from './plan.ts'
import { writeSkill } from './skill.ts'

async function* relative(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const piece of pieces) yield withoutUnknownOrigin(piece)
}

/**
 * Writes the stored index, the llms.txt of the site and of each folder, sitemap.md, llms-full.txt and the skill. It
 * returns the names of those that were skipped because the site has its own.
 */
export async function writeIndexFiles(build: Build, pages: readonly BuiltPage[]): Promise<string[]> {
  const { plan, settings, root, source, output } = build
  const view = await buildIndex(build, pages)
  // The threads have no more work, and the files below need their memory.
  await build.workers.close()
  const index = await view.index()
  const obstacle = index.cut && OBSTACLES[index.cut]
  if (obstacle) plan.onWarning(`the index is nearly empty: ${obstacle}`)
  else if (index.cut) plan.onWarning(`the index is cut after ${index.entries.length} pages`)
  // The last resort for a title is the host's name, which is unknown without a base URL.
  const hasTitle = settings.site?.title || index.siteName || !root.startsWith(UNKNOWN_ORIGIN)
  const site = { ...siteIdentityOf(settings, root), ...(!hasTitle && { title: 'This site' }) }

  const kept: string[] = []
  const place = async (name: string, write: () => boolean | Promise<boolean>): Promise<boolean> => {
    if (settings.isExcluded(encodePath(`/${name}`))) return false
    const beside = output.isSeparate ? await source.file(`/${name}`) : undefined
    if (beside) output.copy(name, readFileSync(beside.location))
    const written = !beside && (await write())
    if (!written) kept.push(name)
    return written
  }
  const placeText = (name: string, text = ''): Promise<boolean> =>
    place(name, () => output.write(name, Buffer.from(withoutUnknownOrigin(text))))

  const placeList = async (folder: string, files: ReadonlyMap<string, string>): Promise<void> => {
    for (const [path, text] of files) {
      const isPlaced = await placeText(`${folder}/${lastSegment(path)}`.slice(1), text)
      // llms.txt comes first. Section indexes are of use only under the llms.txt that links to them.
      if (!isPlaced && path.endsWith('/llms.txt')) return
    }
  }

  await placeList('', llmsTxtFiles(index, site))
  for (const [folder, members] of settings.isExcluded('/llms.txt') ? [] : pagesByFolder(index)) {
    // A linked folder, such as `latest` for `v2`, shares its files with the folder that it links to.
    const path = join(output.folder, folder)
    if (existsSync(path) && realpathSync(path) === join(realpathSync(output.folder), folder))
      await placeList(folder, folderIndexFiles(index, site, encodePath(folder), members))
  }
  kept.push(...(await writeSkill(build, index, site)))
  await placeText('sitemap.md', sitemapMarkdown(index, site))
  const linkedTexts = new Map(pages.map(({ path, linkedText }) => [path, linkedText]))
  const markdownOf: MarkdownOf = async ({ path }) => {
    const page = await view.page(path)
    if (!page) return undefined
    const linked = await linkedTexts.get(path)?.read()
    return linked ? decodeJson<string>(linked) : withMarkdownLinks(page.text, new URL(root).origin, build.markdownPaths)
  }
  await place('llms-full.txt', () => writeFullText(build, relative(llmsFullText(index, site, markdownOf))))
  return kept
}
