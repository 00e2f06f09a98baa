import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { decodeHtml } from '../../markdown/decode.ts'
import { encodePath, splitQuery } from '../../site/paths.ts'
import type { ReadFile } from '../../site/sources/markdown/markdown-site.ts'
import { type SiteSource, UnusableContent } from '../../site/sources/source.ts'
import type { Folder, SiteFile } from './folder.ts'
import { type FolderContents, folderContentsOf } from './folder-contents.ts'

const DESCRIPTION_FILE = /\/(?:[^/]+\.)?(?:openapi|swagger)\.(?:json|ya?ml)$/i

/** A folder as the index reads it. A file's date is not used: copying changes it, and the index must not. */
export function folderSource(folder: Folder, maxHtmlBytes: number, warn: (error: unknown) => void): SiteSource {
  const readPage = async (file: SiteFile): Promise<Uint8Array> => {
    // Four trips to the thread pool would cost more than reading a page does.
    if (file.stats.size <= maxHtmlBytes) return readFileSync(file.location)
    throw new UnusableContent(`it is larger than maxHtmlBytes, ${maxHtmlBytes} bytes`)
  }
  const read: ReadFile = async (name) => {
    const file = await folder.file(name)
    return file && readPage(file)
  }
  let contents: Promise<FolderContents> | undefined

  return {
    async listPages() {
      contents = folderContentsOf(folder, read, warn)
      const { html, markdown } = await contents
      return [...(markdown?.names.keys() ?? []), ...html.map(({ path }) => path)].map((path) => ({ path }))
    },

    // Errors are ignored here, because `listPages` has already warned of the folders that cannot be read.
    listDescriptions: async () =>
      (await folder.files(() => {})).filter((name) => DESCRIPTION_FILE.test(name)).map(encodePath),

    async file(path) {
      const file = await folder.resolve(splitQuery(path).path)
      const bytes = file && (await readFile(file.location))
      return bytes ? { kind: 'text', text: decodeHtml(bytes), bytes } : { kind: 'none' }
    },

    async page(target) {
      const { path } = splitQuery(target)
      contents ??= folderContentsOf(folder, read, warn)
      const { markdown } = await contents
      const respelled = path.replace(/\/?$/, (slash) => (slash ? '' : '/'))
      const exact = markdown?.names.has(path) ? undefined : await folder.resolve(path)
      const name = markdown?.names.get(path) ?? (exact ? undefined : markdown?.names.get(respelled))
      if (markdown && name) return markdown.page(name)
      const file = exact ?? (await folder.resolve(respelled))
      if (!file || !/\.html?$/i.test(file.name)) throw new UnusableContent('it is not a page of the folder')
      return { kind: 'html', html: await readPage(file) }
    },
  }
}
