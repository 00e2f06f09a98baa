// On a host that cannot negotiate, a page's own URL gives HTML to everyone. So links between built files name the `.md` files.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { rootPathOf, type Settings } from '../serve/options/settings.ts'
import { type PageText, withOrigin } from '../site/page/page-text.ts'
import { decodePath, encodePath } from '../site/paths.ts'
import { withRetargetedLinks } from './bundle/links.ts'

/** A page's file, its URL path and its `.md` file. */
type LinkedPage = Readonly<Record<'name' | 'path' | 'markdownName', string>>

/** The URL path of each page's `.md` file, by each decoded spelling of the page's own path. */
export type MarkdownPaths = ReadonlyMap<string, string>

/** `folder` holds the pages. One that is too large to convert gets no `.md` file, so links to it stay as they are. */
export function markdownPathsOf(files: readonly LinkedPage[], folder: string, settings: Settings): MarkdownPaths {
  const rootPath = rootPathOf(settings)
  const sizeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0
  const exact: [string, string][] = []
  const loose: [string, string][] = []
  for (const { name, path, markdownName } of files) {
    if (sizeOf(name) > settings.maxHtmlBytes) continue
    const target = rootPath + encodePath(`/${markdownName}`)
    const entry = (spelling: string): [string, string] => [decodePath(rootPath) + spelling, target]
    const stem = `/${name}`.replace(/\.html?$/i, '')
    exact.push(entry(`/${name}`), entry(decodePath(path)), entry(stem))
    loose.push(entry(path.endsWith('/') ? decodePath(path).slice(0, -1) : `${stem}/`))
  }
  // Later entries win, so `/a` is a.html where that stands beside a/index.html.
  return new Map([...loose, ...exact])
}

/** A page's Markdown with its links on `origin`, and those to other pages leading to their `.md` files. */
export function withMarkdownLinks(text: PageText, origin: string, paths: MarkdownPaths): string {
  const { markdown } = withOrigin({ ...text, anchors: [] }, origin)
  if (paths.size === 0 || !markdown.includes(`](${origin}/`)) return markdown
  return withRetargetedLinks(markdown, (url) => {
    const [address = ''] = url.split('#')
    // A URL with a query matches no page, and stays.
    const target = address.startsWith(`${origin}/`) && paths.get(decodePath(address.slice(origin.length)))
    return target ? origin + target + url.slice(address.length) : url
  })
}
