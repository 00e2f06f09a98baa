// A set of Markdown files as the pages of a site. This module loads the Markdown parser, so it is imported on first use.
import { digest } from '../../../http/digest.ts'
import { escapeInline } from '../../../markdown/escape.ts'
import { frontMatter } from '../../../markdown/front-matter.ts'
import { headingsOf } from '../../../search/outline.ts'
import { type ReadIncluded, withIncludes } from '../../authored/includes.ts'
import { menuOf } from '../../authored/menu.ts'
import { tidyMarkdown } from '../../authored/tidy.ts'
import type { MenuLink, Navigation } from '../../editor/navigation.ts'
import { decodeMarkdown, splitFrontMatter } from '../../page/authored.ts'
import { UNKNOWN_ORIGIN } from '../../page/page-text.ts'
import { decodePath, encodePath, siblingMarkdownPath } from '../../paths.ts'
import type { MarkdownAnswer } from '../source.ts'
import { folderOf, linkKey, MARKDOWN_FILE, withoutNumbers } from './file-names.ts'

/** Gives the bytes of the file with a decoded name, if there is one. */
export type ReadFile = (name: string) => Promise<Uint8Array | undefined>

const IS_ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i
const BANNER = /^\s*<h1 [^<>]*center[^<>]*>.*<\/h1>\s*#/
const TRUE = /^(?:true|yes)$/i
const FALSE = /^(?:false|no)$/i

/** Generators leave such a page out: Jekyll writes `published: false`, and Docusaurus has `unlisted` too. */
export function isDraft(fields: ReadonlyMap<string, string>): boolean {
  return (
    ['draft', 'unlisted'].some((name) => TRUE.test(fields.get(name) ?? '')) || FALSE.test(fields.get('published') ?? '')
  )
}

/** The URL that a link in the file `from` has, under `UNKNOWN_ORIGIN`. Docsify writes `#/page?id=section`. */
export function linkUrl(target: string, from: string): URL | undefined {
  const reference = target.replace(/^#\//, '/').replace(/\?id=/, '#')
  const base = UNKNOWN_ORIGIN + encodePath(from)
  return IS_ABSOLUTE.test(reference) || !URL.canParse(reference, base) ? undefined : new URL(reference, base)
}

export class MarkdownSite {
  readonly #read: ReadFile
  readonly #paths = new Map<string, string>()
  readonly #pathsByLinkKey = new Map<string, string>()

  /** `paths` has the URL path of each page by its file's name. */
  constructor(paths: ReadonlyMap<string, string>, read: ReadFile) {
    this.#read = read
    for (const [name, path] of paths) this.add(name, path)
  }

  add(name: string, path: string): void {
    this.#paths.set(name, path)
    for (const key of [linkKey(name), linkKey(withoutNumbers(name))]) {
      if (!this.#pathsByLinkKey.has(key)) this.#pathsByLinkKey.set(key, path)
    }
  }

  /** The links of a menu file that lead to pages. */
  async menu(name: string): Promise<MenuLink[]> {
    return menuOf((await this.#text(name)) ?? '').flatMap(({ target, ...entry }) => {
      const path = this.#pageOf(target, name)
      return path ? [{ path, ...entry }] : []
    })
  }

  /** The page that a file with these bytes makes; undefined for a draft or an empty file. */
  async page(name: string, bytes: Uint8Array, navigation?: Navigation): Promise<MarkdownAnswer | undefined> {
    const { fields, body } = splitFrontMatter(decodeMarkdown(bytes))
    if (isDraft(fields)) return undefined
    const whole = await withIncludes(body, name, this.#readIncluded)
    const tidy = tidyMarkdown(whole, (target) => this.#resolve(target, name), /\.mdx$/i.test(name))
    // Some projects open every file with their name in a centred <h1>, and give the page's own title below it.
    const text = BANNER.test(body) && !/\/readme\.\w+$/i.test(name) ? tidy.replace(/^# .*\n+(?=#{1,2} )#?#/, '#') : tidy
    const [first] = headingsOf(text.slice(0, 5000))
    const hasTitle = first?.level === 1
    const title = fields.get('title')
    if (!title && !text.trim()) return undefined
    const head = frontMatter({
      title: title || (first?.start === 0 ? first.text : undefined),
      description: fields.get('description'),
      updated: fields.get('updated') ?? fields.get('lastmod') ?? fields.get('date'),
      lang: fields.get('lang'),
      robots: TRUE.test(fields.get('noindex') ?? '') ? 'noindex' : fields.get('robots'),
    })
    // An empty block keeps a rule at the start of the text from being read as front matter.
    const start = head || (text.startsWith('---') ? '---\n---\n' : '')
    const markdown = start + (title && !hasTitle ? `# ${escapeInline(title)}\n\n` : '') + text
    return { kind: 'markdown', markdown, navigation, madeFrom: { path: encodePath(name), digest: await digest(bytes) } }
  }

  #resolve(target: string, from: string): string {
    const url = /^#(?!\/)/.test(target) ? undefined : linkUrl(target, from)
    if (!url) return target
    const path = this.#pageOf(target, from)
    return path ? UNKNOWN_ORIGIN + siblingMarkdownPath(path) + url.hash : url.href
  }

  /**
   * A link is relative to its file, to its page's URL (MkDocs and Hugo), or to the root (Docsify). One from the root
   * may start with the path under which the generator publishes the folder, such as `/docs`.
   */
  #pageOf(target: string, from: string): string | undefined {
    const bases = [from, `${from.replace(MARKDOWN_FILE, '')}/`, '/']
    const names = bases.flatMap((base) => linkUrl(target, base)?.pathname ?? []).map(decodePath)
    if (target.startsWith('/') && names[0]) names.push(names[0].replace(/^\/[^/]+(?=\/.)/, ''))
    return names.map((name) => this.#paths.get(name) ?? this.#pathsByLinkKey.get(linkKey(name))).find(Boolean)
  }

  /** `@/` and `@site/docs/` stand for the root. A file above the root is never read. */
  readonly #readIncluded: ReadIncluded = async (reference, from) => {
    const target = reference.replace(/^@(?:site(?:\/docs)?)?\//, '/')
    const steps = /^(?:\.\/)?((?:\.\.\/)*)/.exec(target)?.[1]?.length ?? 0
    if (steps / 3 > folderOf(from).split('/').length - 2) return undefined
    for (const base of [from, '/']) {
      const name = decodePath(linkUrl(target, base)?.pathname ?? '')
      const text = name ? await this.#text(name) : undefined
      if (text !== undefined && !isDraft(splitFrontMatter(text).fields)) return { name, text }
    }
    return undefined
  }

  async #text(name: string): Promise<string | undefined> {
    const bytes = await this.#read(name)
    return bytes && decodeMarkdown(bytes)
  }
}
