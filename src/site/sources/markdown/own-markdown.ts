// A running site's own Markdown: the files that its pages or its llms.txt name, and those behind a Docsify shell.
import { digest } from '../../../http/digest.ts'
import { webUrl } from '../../../http/url.ts'
import { decodeHtml } from '../../../markdown/decode.ts'
import { menuOf } from '../../authored/menu.ts'
import type { MenuLink } from '../../editor/navigation.ts'
import { decodeMarkdown, splitFrontMatter } from '../../page/authored.ts'
import { isShell } from '../../page/shell.ts'
import { decodePath, encodePath, mayBePage, pageIdentity } from '../../paths.ts'
import { optsOut } from '../opt-out.ts'
import { SiteRoots } from '../site-roots.ts'
import type { PageAnswer, SiteSource } from '../source.ts'
import { DocsifySite } from './docsify.ts'
import { folderOf } from './file-names.ts'
import { MarkdownSite } from './markdown-site.ts'

const ALTERNATE =
  /<link(?=[^<>]*\btype=["']?text\/markdown)(?=[^<>]*\brel=["']?alternate)[^<>]*?\shref=["']?([^"'\s>]+)/i
/** The most llms.txt files that are read, counting those that the first one links to. */
const MAX_INDEX_FILES = 50
const HEAD_BYTES = 65_536

/** `roots` are the URLs of the site's root, the one that is requested first. */
export function withOwnMarkdown(source: SiteSource, roots: readonly string[]): SiteSource {
  const site = new SiteRoots(roots)
  const pathOf = (reference: string, from: string): string | undefined => {
    const url = webUrl(reference, roots[0] + from)
    return url && site.pathOf(url)
  }
  /** A static host may answer a missing file with its app's shell. */
  const read = async (name: string): Promise<Uint8Array | undefined> => {
    const answer = await source.file(encodePath(name))
    return answer.kind === 'text' && !/^\s*<(?:!doctype|html)/i.test(answer.text) ? answer.bytes : undefined
  }
  const docsify = new DocsifySite(read)
  const documents = new MarkdownSite(new Map(), read)
  /** The name of each page's Markdown file, by the page's identity. */
  const files = new Map<string, string>()
  const asked = new Set<string>()
  let menu: Promise<MenuLink[]> | undefined
  let isConverted = false

  async function readLlmsTxt(): Promise<MenuLink[]> {
    const links: MenuLink[] = []
    const indexes = new Set(['/llms.txt'])
    for (const index of indexes) {
      // If this request fails, the site is read without llms.txt. It does fail on an app whose llms.txt waits for this
      // crawl.
      const bytes = await read(decodePath(index)).catch(() => undefined)
      for (const { target, ...entry } of bytes ? menuOf(decodeMarkdown(bytes)) : []) {
        const file = pathOf(target, index) ?? '/sitemap.md'
        if (file.endsWith('/llms.txt') && indexes.size < MAX_INDEX_FILES) indexes.add(file)
        const path = file.replace(/(?:(?<=\/)index(?:\.html)?)?\.md$/, '')
        if (file === '/sitemap.md' || !mayBePage(path)) continue
        links.push({ path, ...entry })
        if (path === file) continue
        files.set(pageIdentity(path), decodePath(file))
        documents.add(decodePath(file), path)
      }
    }
    return links
  }

  async function page(path: string, answer: PageAnswer): Promise<PageAnswer> {
    if (answer.kind !== 'html' && answer.kind !== 'none') return answer
    const head = answer.kind === 'html' ? decodeHtml(answer.html.subarray(0, HEAD_BYTES), answer.contentType) : ''
    if (answer.kind === 'html' && head.includes('$docsify') && isShell(head) && !optsOut(answer, head))
      return (await docsify.open(folderOf(path), head)) ?? answer
    menu ??= readLlmsTxt()
    const navigation = [await menu]
    const alternate = ALTERNATE.exec(head)?.[1]
    const declared = alternate && pathOf(alternate, path)
    const name = declared ? decodePath(declared) : files.get(pageIdentity(path))
    const bytes = name && !isConverted ? await read(name) : undefined
    if (!name || !bytes) return answer
    if (answer.kind === 'none') return (await documents.page(name, bytes, navigation)) ?? answer
    const authored = decodeMarkdown(bytes)
    // If the site's Markdown was converted from its HTML, use the HTML: it also has the anchors, and saves a request
    // for each page.
    isConverted = splitFrontMatter(authored).fields.has('canonical_url') && !isShell(decodeHtml(answer.html))
    if (isConverted) return answer
    return {
      ...answer,
      authored,
      validators: undefined,
      madeFrom: { path: encodePath(name), digest: await digest(bytes) },
    }
  }

  return {
    hostFile: source.hostFile?.bind(source),
    file: (path) => source.file(path),
    async morePages() {
      const listed = ((await menu) ?? []).flatMap(({ path }) => (path && !asked.has(pageIdentity(path)) ? path : []))
      return [...docsify.paths(), ...listed].map((path) => ({ path }))
    },
    async page(path, validators) {
      asked.add(pageIdentity(path))
      return (await docsify.page(path)) ?? page(path, await source.page(path, validators))
    },
  }
}
