import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Folder } from '../node/folder/folder.ts'
import { planOf } from '../serve/indexes/plan.ts'
import { authoredMarkdown, renderJob } from '../serve/negotiate/page-job.ts'
import { digestsOf } from '../site/indexer/examine-page.ts'
import { PAGES_WITH_NAVIGATION } from '../site/indexer/page-walk.ts'
import { decodeMarkdown, withField } from '../site/page/authored.ts'
import type { ExtractedPage } from '../site/page/extract.ts'
import { decodeJson, encodeJson, type KeptText, type PageText, UNKNOWN_ORIGIN } from '../site/page/page-text.ts'
import { tidied } from '../site/page/read.ts'
import { estimateTokens } from '../site/page/tokens.ts'
import { encodePath } from '../site/paths.ts'
import type { HtmlAnswer, MarkdownAnswer, PageDigests } from '../site/sources/source.ts'
import { changeHtml } from './change-html.ts'
import { withMarkdownLinks } from './markdown-links.ts'
import type { PageFile } from './page-files.ts'
import { type Build, withoutUnknownOrigin } from './plan.ts'
import { writeShortName } from './short-name.ts'

export interface BuiltPage {
  readonly path: string
  /** The path that links to this page should use: that of its `.md` file if it has one. */
  readonly link: string
  /** Reads back what was extracted from the page for the index. That is kept on disk until it is needed. */
  readonly extracted: () => Promise<ExtractedPage>
  /** The text that went into its `.md` file, with its links rewritten. It is kept on disk for llms-full.txt. */
  readonly linkedText?: KeptText
  readonly digests?: PageDigests
  /** Who wrote the page's `.md` file, if it has one. */
  readonly author?: 'build' | 'owner'
  /** Set only if the build wrote the page's `.md` file. */
  readonly tokens?: { readonly html: number; readonly markdown: number }
}

type PlacedMarkdown = Pick<BuiltPage, 'author' | 'tokens' | 'linkedText'> & {
  readonly extracted: ExtractedPage
  /** The page's authored Markdown, if it has any. */
  readonly markdown?: string
}

/** A page's file with its content. */
interface LoadedFile extends PageFile {
  readonly content: HtmlAnswer | MarkdownAnswer
  readonly position: number
}

/** Writes one page's Markdown, unless the owner has written it, and adds `announce` and `copyButton` to its HTML. */
export async function buildPage(build: Build, file: PageFile, position: number): Promise<BuiltPage | undefined> {
  const content = await build.content.page(file.sourcePath).catch(failToRead)
  if (content.kind !== 'html' && content.kind !== 'markdown') return undefined
  const { extracted, markdown, ...placed } = await placeMarkdown(build, { content, position, ...file })
  const { author } = placed
  if (author) await writeShortName(build, file)
  const markdownPath = author && encodePath(`/${file.markdownName}`)
  let served = content
  if (file.name !== file.markdownName) {
    const isOwnHtml = content.kind === 'html' && !content.madeFrom
    const html = isOwnHtml ? (content.html as Buffer) : readSiteFile(join(build.source.root, file.name))
    const changed = changeHtml(build, file, html, markdownPath)
    if (isOwnHtml) served = { ...content, html: changed }
  }
  const { text, ...rest } = extracted
  const readBack = reader(build.spool.keep(encodeJson(rest)), text && build.spool.keep(text))
  // A Markdown page whose text the `markdown` option replaced gets no digests, since they would not cover that text.
  const digests =
    content.kind === 'html' || markdown === undefined ? await digestsOf(build.workers, served, markdown) : undefined
  return { path: file.path, link: markdownPath ?? file.path, extracted: readBack, digests, ...placed }
}

function reader(rest: KeptText, text?: KeptText): BuiltPage['extracted'] {
  return async () => ({ text: await text?.read(), ...decodeJson<ExtractedPage>(await rest.read()) })
}

/** A file host sends no X-Robots-Tag for the page's meta tags, so they go in the front matter. */
export function frontMatterOf({ root }: Build, { frontMatter, robotsTag }: ExtractedPage): string {
  return withField(frontMatter.replaceAll(UNKNOWN_ORIGIN, new URL(root).origin), 'robots', robotsTag)
}

async function placeMarkdown(build: Build, file: LoadedFile): Promise<PlacedMarkdown> {
  const { plan, source, output } = build
  const name = file.markdownName
  const isSource = file.content.madeFrom?.path === encodePath(`/${name}`)
  // A Markdown file that is the page's source stays as it is, and another output folder gets the tidied text.
  if (isSource && !output.isSeparate) return { extracted: await read(build, file), author: 'owner' }
  const beside = output.isSeparate && !isSource ? await markdownIn(source, name) : undefined
  if (beside && output.copy(name, beside)) return authored(build, file, beside)

  const generated = await generate(build, file)
  if (generated.author || !output.isOwners(name)) return generated
  const own = await markdownIn(new Folder(output.folder), name)
  if (own) return authored(build, file, own)
  plan.onWarning(`${name}: the name is taken by a folder or a link, so the index links to the HTML`)
  return generated
}

async function authored(build: Build, file: LoadedFile, markdown: Buffer): Promise<PlacedMarkdown> {
  const text = decodeMarkdown(markdown)
  return { extracted: await read(build, file, text), markdown: text, author: 'owner' }
}

async function generate(build: Build, file: LoadedFile): Promise<PlacedMarkdown> {
  const { settings, root, output, workers } = build
  const given = await authoredMarkdown(settings, file.path, () => new Request(root + file.path))
  const extracted = await read(build, file, given)
  if (!settings.enableMdSuffix || !extracted.text) return { extracted, markdown: given }
  const linked = withMarkdownLinks(decodeJson<PageText>(extracted.text), new URL(root).origin, build.markdownPaths)
  const text = frontMatterOf(build, extracted) + linked

  const job = await renderJob(settings, { root, path: file.path }, { authored: text })
  // A file server ignores the query, so there are no sections to link to.
  const rendered = await workers.render({ ...job, sectionLinks: build.plan.hasSearch && job.sectionLinks })
  const body = Buffer.from(withoutUnknownOrigin(new TextDecoder().decode(rendered.body)))
  if (!output.write(file.markdownName, body)) return { extracted, markdown: given }
  const { content } = file
  const tokens = content.kind === 'html' ? { html: estimateTokens(content.html), markdown: rendered.tokens } : undefined
  return { extracted, markdown: given, author: 'build', tokens, linkedText: build.spool.keep(encodeJson(linked)) }
}

async function read(
  { plan, settings, root, workers }: Build,
  { path, content, position }: LoadedFile,
  markdown?: string,
): Promise<ExtractedPage> {
  const { conversion, roots, rootPath, converts } = planOf(settings, root)
  const isDocument = content.kind === 'markdown' && markdown === undefined
  const extracted = await workers.read({
    path,
    ...conversion,
    roots,
    rootPath,
    html: content.kind === 'html' ? content.html : undefined,
    document: isDocument ? content : undefined,
    authored: await tidied(markdown, UNKNOWN_ORIGIN + rootPath + path),
    withoutText: !isDocument && markdown === undefined && !converts,
    collectLinks: plan.snapshotFile !== undefined,
    collectNavigation: position < PAGES_WITH_NAVIGATION,
  })
  return content.madeFrom ? { ...extracted, summary: { ...extracted.summary, madeFrom: content.madeFrom } } : extracted
}

async function markdownIn(folder: Folder, name: string): Promise<Buffer | undefined> {
  // Most pages have none, and this finds that out without a trip to the thread pool.
  const file = existsSync(join(folder.root, name)) ? await folder.file(`/${name}`).catch(failToRead) : undefined
  return file && readSiteFile(file.location)
}

/**
 * Rethrows without `syscall`, so that the build skips this page. An error with `syscall` counts as a failure to write.
 */
function failToRead(cause: unknown): never {
  throw new Error((cause as Error).message, { cause })
}

function readSiteFile(path: string): Buffer {
  try {
    return readFileSync(path)
  } catch (error) {
    failToRead(error)
  }
}
