import { readFileSync } from 'node:fs'
import { identityOf } from '../serve/indexes/plan.ts'
import { llmsFullText, type MarkdownOf } from '../site/formats/llms-full.ts'
import { llmsTxtFiles } from '../site/formats/llms-txt.ts'
import { sitemapMarkdown } from '../site/formats/sitemap-md.ts'
import { UNKNOWN_ORIGIN } from '../site/page/page-text.ts'
import { buildIndex } from './built-index.ts'
import { writeFullText } from './full-text.ts'
import { withMarkdownLinks } from './markdown-links.ts'
import type { BuiltPage } from './page.ts'
import { type Build, withoutUnknownOrigin } from './plan.ts'

async function* relative(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const piece of pieces) yield withoutUnknownOrigin(piece)
}

/** Writes the stored index, llms.txt with its section indexes, sitemap.md and llms-full.txt. Gives those that the site has itself. */
export async function writeIndexFiles(build: Build, pages: readonly BuiltPage[]): Promise<string[]> {
  const { plan, settings, root, source, output } = build
  const view = await buildIndex(build, pages)
  const index = await view.index()
  if (index.cut) plan.onWarning(`the index is cut after ${index.entries.length} pages`)
  // The host's name, which is the last resort for a title, may not be known.
  const hasTitle = settings.site?.title || index.siteName || !root.startsWith(UNKNOWN_ORIGIN)
  const site = { ...identityOf(settings, root), ...(!hasTitle && { title: 'This site' }) }

  const kept: string[] = []
  const place = async (name: string, write: () => boolean | Promise<boolean>): Promise<boolean> => {
    if (settings.isExcluded(`/${name}`)) return false
    const beside = output.isSeparate ? await source.file(`/${name}`) : undefined
    if (beside) output.copy(name, readFileSync(beside.location))
    const written = !beside && (await write())
    if (!written) kept.push(name)
    return written
  }
  const placeText = (name: string, text = ''): Promise<boolean> =>
    place(name, () => output.write(name, Buffer.from(withoutUnknownOrigin(text))))

  const files = llmsTxtFiles(index, site)
  // Section indexes are of use only under the llms.txt that links to them.
  if (await placeText('llms.txt', files.get('/llms.txt'))) {
    for (const [path, text] of files) if (path !== '/llms.txt') await placeText(path.slice(1), text)
  }
  await placeText('sitemap.md', sitemapMarkdown(index, site))
  const markdownOf: MarkdownOf = async ({ path }) => {
    const page = await view.page(path)
    return page && withMarkdownLinks(page.text, new URL(root).origin, build.markdownPaths)
  }
  await place('llms-full.txt', () => writeFullText(build, relative(llmsFullText(index, site, markdownOf))))
  return kept
}
