// Decides whether a folder's pages are its HTML files or its Markdown files.
import { decodeHtml } from '../../markdown/decode.ts'
import { isShell } from '../../site/page/shell.ts'
import { pageIdentity } from '../../site/paths.ts'
import { isPageFile, MARKDOWN_FILE } from '../../site/sources/markdown/file-names.ts'
import type { ReadFile } from '../../site/sources/markdown/markdown-site.ts'
import { hasOwnText, mayShowDescription } from '../../site/sources/openapi/viewers.ts'
import { type Folder, type FolderPage, htmlPagesOf } from './folder.ts'
import type { MarkdownPages } from './markdown-folder.ts'

export interface FolderContents {
  readonly html: readonly FolderPage[]
  /** Present when the folder has more Markdown than HTML with content. */
  readonly markdown?: MarkdownPages
}

/** A generator's template or an included fragment is no page. */
const isWholePage = (html: string): boolean => /<title[\s>]/i.test(html) && !/<title[^>]*>[^<]*\{[{%]|\{%/.test(html)

export async function folderContentsOf(
  folder: Folder,
  read: ReadFile,
  warn: (error: unknown) => void,
): Promise<FolderContents> {
  const names = await folder.files(warn)
  const html = htmlPagesOf(names)
  // `a.md` is the Markdown of `a.html` and of `a/index.html`, and no page of its own.
  const identities = new Set(html.map(({ path }) => pageIdentity(path.replace(/\.html?$/i, ''))))
  const isAlone = (name: string): boolean =>
    !identities.has(pageIdentity(name.replace(/(?:\/index)?(?:\.html?)?\.md$/, '')))
  const files: string[] = []
  for (const name of names) {
    // `file` leaves out what an earlier build wrote.
    if (MARKDOWN_FILE.test(name) && isAlone(name) && (await folder.file(name).catch(warn))) files.push(name)
  }
  const count = files.filter(isPageFile).length
  if (count === 0) return { html }

  const kept: FolderPage[] = []
  let withContent = 0
  for (const page of html) {
    const bytes = (await read(page.name).catch(() => undefined)) ?? new Uint8Array()
    const text = decodeHtml(bytes)
    const isViewer = mayShowDescription(bytes) && !hasOwnText(text)
    const hasContent = !isViewer && !isShell(text)
    if (hasContent && ++withContent >= count) return { html }
    const hasOwnMarkdown = !hasContent && (await folder.authored(page.path)) !== undefined
    if (hasContent ? isWholePage(text) : hasOwnMarkdown || isViewer) kept.push(page)
  }
  const { openMarkdownPages } = await import('./markdown-folder.ts')
  return {
    html: kept,
    markdown: await openMarkdownPages(
      files,
      read,
      kept.map(({ path }) => path),
    ),
  }
}
