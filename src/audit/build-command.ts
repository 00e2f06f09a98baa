// The `agentlane build` command that the fixes print, written out for the audited site.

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

/** Cloudflare's headers also show on a site that it only passes on, so there the domain has to tell. */
function platformOf({ hostname }: URL, headers: IncomingHttpHeaders): string | undefined {
  if (headers['x-nf-request-id']) return 'netlify'
  if (headers['x-vercel-id']) return 'vercel'
  if (hostname.endsWith('.pages.dev')) return 'cloudflare-pages'
  if (hostname.endsWith('.workers.dev')) return 'cloudflare-workers'
  return /^nginx\b/i.test(`${headers.server}`) ? 'nginx' : undefined
}

/** The site starts at its llms.txt. Without one it starts at the folder that was audited, or at the origin. */
function baseUrlOf(start: URL, { files }: ServedIndex): string {
  const indexes = files.map(({ reply }) => reply.asked.pathname).filter((path) => path.endsWith('/llms.txt'))
  const [outermost] = indexes.sort((a, b) => a.length - b.length)
  const path = outermost ?? (start.pathname.endsWith('/') ? start.pathname : '/')
  return start.origin + path.slice(0, path.lastIndexOf('/'))
}

/** A site's redirect chooses the path, so a shell must take it as one word. */
const shellWord = (text: string): string => (/^[\w%+./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", '%27')}'`)

/** One command serves every fix, because a build takes out what an earlier one added with other flags. */
export function buildCommand(start: URL, pages: readonly VisitedPage[], index: ServedIndex): string {
  const htmls = pages.flatMap(({ html }) => html ?? [])
  const has = (mark: string): boolean => htmls.some(({ reply }) => reply.text.includes(mark))
  const generator = htmls.map(({ reply }) => GENERATOR.exec(reply.text)?.[0]).join()
  const [, folder = 'dist'] = OUTPUT_FOLDERS.find(([name]) => name.test(generator)) ?? []
  const platform = platformOf(start, htmls[0]?.reply.headers ?? {})
  // A Worker is not asked for pages by default, so there too only a link leads to the Markdown.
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
