// Builds the `agentlane build` command that the report suggests, with the flags that suit the audited site.

import type { IncomingHttpHeaders } from 'node:http'
import type { VisitedPage } from './page.ts'
import type { ServedIndex } from './site-index.ts'

const GENERATOR = /<meta[^<>]{0,200}name=["']?generator[^<>]{0,200}>/i
/** Where generators write a site by default, by the name in `<meta name="generator">`. */
const OUTPUT_FOLDERS: readonly (readonly [generator: RegExp, folder: string])[] = [
  [/docusaurus/i, 'build'],
  [/mkdocs/i, 'site'],
  [/hugo|gatsby|hexo/i, 'public'],
  [/jekyll|eleventy|quarto/i, '_site'],
  [/vitepress/i, '.vitepress/dist'],
  [/sphinx|docutils/i, '_build/html'],
]

/** Guesses the host. Cloudflare also adds its headers to sites that it only proxies, so it is recognised by domain. */
function platformOf({ hostname }: URL, headers: IncomingHttpHeaders): string | undefined {
  if (headers['x-nf-request-id']) return 'netlify'
  if (headers['x-vercel-id']) return 'vercel'
  if (hostname.endsWith('.pages.dev')) return 'cloudflare-pages'
  if (hostname.endsWith('.workers.dev')) return 'cloudflare-workers'
  return /^nginx\b/i.test(`${headers.server}`) ? 'nginx' : undefined
}

/** The base URL is the folder of the outermost llms.txt. Without one, it is the audited folder or the origin. */
function baseUrlOf(start: URL, { files }: ServedIndex): string {
  const indexes = files.map(({ reply }) => reply.asked.pathname).filter((path) => path.endsWith('/llms.txt'))
  const [outermost] = indexes.sort((a, b) => a.length - b.length)
  const path = outermost ?? (start.pathname.endsWith('/') ? start.pathname : '/')
  return start.origin + path.slice(0, path.lastIndexOf('/'))
}

/** Quotes text as one shell word. The path can come from the site's redirect, so it cannot be trusted. */
const shellWord = (text: string): string => (/^[\w%+./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", '%27')}'`)

/** All fixes share one command, because a build removes whatever an earlier build added with other flags. */
export function buildCommand(start: URL, pages: readonly VisitedPage[], index: ServedIndex): string {
  const htmls = pages.flatMap(({ html }) => html ?? [])
  const has = (mark: string): boolean => htmls.some(({ reply }) => reply.text.includes(mark))
  const generator = htmls.map(({ reply }) => GENERATOR.exec(reply.text)?.[0]).join()
  const [, folder = 'dist'] = OUTPUT_FOLDERS.find(([name]) => name.test(generator)) ?? []
  const platform = platformOf(start, htmls[0]?.reply.headers ?? {})
  // By default a Cloudflare Worker does not handle page requests, so agents need a link there too.
  const needsLinks = !platform || platform === 'cloudflare-workers'
  return [
    `npx agentlane build ./${folder} --base-url ${shellWord(baseUrlOf(start, index))}`,
    platform && `--platform ${platform}`,
    (needsLinks || has('data-agentlane-announce')) && '--announce',
    has('data-agentlane-copy=') && '--copy-button',
    htmls.some(({ content }) => content.isShell) && '--render',
  ]
    .filter(Boolean)
    .join(' ')
}
