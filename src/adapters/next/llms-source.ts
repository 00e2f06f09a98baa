import { BODY_TIMEOUT } from '../../http/body.ts'
import { decompressUnlessFetched } from '../../http/codings.ts'
import { toRequest } from '../../http/messages.ts'
import type { AuthoredMarkdown } from '../../site/page/authored.ts'
import { splitQuery } from '../../site/paths.ts'
import type { FileAnswer, PageAnswer, SiteSource } from '../../site/sources/source.ts'
import { type Send, WebSource } from '../../site/sources/web-source.ts'
import type { NextApp } from './app.ts'
import { authoredPage, inEitherSpelling } from './authored-page.ts'
import type { PageFiles } from './page-files.ts'

const NONE = { kind: 'none' } as const

/** The pages that have a page.md. Each crawl uses a new instance. */
export class PageFileSource implements SiteSource {
  readonly hostFile?: SiteSource['hostFile']
  readonly #files: PageFiles
  readonly #running?: { readonly app: NextApp; readonly web: (send: Send) => WebSource; readonly plain: WebSource }
  readonly #texts = new Map<string, string>()

  /** Without `app` there is no server to ask, as during a build, and every page counts as public. */
  constructor(files: PageFiles, root: string, app?: NextApp) {
    this.#files = files
    if (!app) return
    const limits = { maxBytes: app.settings.maxHtmlBytes, timeout: BODY_TIMEOUT }
    const web = (send: Send): WebSource => new WebSource(send, root, { limits, decompress: decompressUnlessFetched })
    const plain = web(async (request) => (await app.stream(toRequest(request))).response)
    this.#running = { app, web, plain }
    this.hostFile = plain.hostFile
  }

  async file(path: string): Promise<FileAnswer> {
    return this.#running?.plain.file(path) ?? NONE
  }

  async page(path: string): Promise<PageAnswer> {
    const { answer, authored } = await this.#ask(path)
    if (answer.kind !== 'html' || !authored || authored.fields.has('redirect')) return NONE
    this.#texts.set(splitQuery(path).path, authored.frontMatter + authored.body)
    return answer
  }

  /** The page.md of a page that has been read. Only a page's response tells which route rendered it. */
  textOf(path: string): string | undefined {
    return this.#texts.get(path)
  }

  async #ask(path: string): Promise<{ answer: PageAnswer; authored?: AuthoredMarkdown }> {
    if (!this.#running)
      return { answer: { kind: 'html', html: new Uint8Array() }, authored: await this.#files.read(path) }
    const { app, web } = this.#running
    let authored: AuthoredMarkdown | undefined
    const source = web(async ({ url, headers, signal }) => {
      const page = await inEitherSpelling(new URL(url), (spelling) =>
        authoredPage(app, this.#files, new Request(spelling, { headers, signal })),
      )
      authored = page.authored
      return page.response
    })
    return { answer: await source.page(path), authored }
  }
}
