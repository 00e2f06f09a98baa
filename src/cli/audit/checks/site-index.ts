import { pageIdentity, webUrl } from '../../../site/paths.ts'
import { CLAUDE_CODE } from '../clients.ts'
import type { VisitedPage } from '../page.ts'
import { isGone, isMarkdown, listIn } from '../reply.ts'
import type { Finding } from '../rules.ts'
import { spread } from '../sample.ts'
import { isLlmsTxt, type ServedIndex } from '../site-index.ts'
import { type Listing, mainHost } from '../sitemap.ts'
import type { Visitor } from '../visitor.ts'

const MIN_LINKS_TRIED = 30

/** One spelling for a page and its Markdown: /a, /a/, /a.html, /a.md, /a/index.md and /a.html.md. */
function identityOf(path: string): string {
  return pageIdentity(
    path
      .replace(/\.mdx?$/, '')
      .replace(/\.html?$/, '')
      .replace(/\/index$/, '/'),
  )
}

const sectionOf = (path: string): string => identityOf(path).replace(/\/[^/]*$/, '')

/** Whether a page may be left out of an index: the home page, one that says so, a copy, or one that no sitemap has. */
function isOptional({ url, html }: VisitedPage, inSitemap: ReadonlySet<string>): boolean {
  const identity = identityOf(url.pathname)
  const canonical = html?.content.canonical && webUrl(html.content.canonical, url.href)
  const directives = html ? listIn(html.reply.headers, 'x-robots-tag') : []
  if (html?.content.noindex || directives.some((each) => /\b(noindex|none)$/.test(each))) return true
  if (canonical && identityOf(canonical.pathname) !== identity) return true
  return identity === '' || url.search !== '' || (inSitemap.size > 0 && !inSitemap.has(identity))
}

function checkPresence({ root, files }: ServedIndex): Finding | undefined {
  const llmsTxt = files.filter(({ reply }) => isLlmsTxt(reply.url))
  if (llmsTxt.some(({ links }) => links.length > 0)) return undefined
  const url = llmsTxt[0]?.reply.url ?? root.asked
  const what = llmsTxt[0] ? 'it links to no page' : `it gives ${root.problem ?? 'a page of the site, not an index'}`
  return { code: root.inconclusive ? 'not-checked' : 'missing-index', url, detail: what }
}

/** Whether the index exists, leads to pages that exist, and has the pages of the sample. */
export async function checkIndex(
  visitor: Visitor,
  index: ServedIndex,
  pages: readonly VisitedPage[],
  listing: Listing,
): Promise<Finding[]> {
  const absence = checkPresence(index)
  if (absence) return [absence]
  const home = index.files[0]?.reply.url ?? index.root.url
  const sampled = new Set(pages.map(({ url }) => identityOf(url.pathname)))
  const inSitemap = new Set(listing.paths.map(identityOf))
  const isKnown = ({ pathname }: URL): boolean =>
    sampled.has(identityOf(pathname)) || inSitemap.has(identityOf(pathname))

  // Another host is this site's production address, and not a different site, when it has pages that we know.
  const all = index.files.flatMap(({ links }) => links)
  const alias = mainHost(all)
  const isAlias = all.some((link) => link.host === alias && identityOf(link.pathname) !== '' && isKnown(link))
  const links = all
    .filter(({ host }) => host === home.host || (isAlias && host === alias))
    .map((link) => visitor.local(link))
  if (links.length === 0)
    return [{ code: 'not-checked', url: home, detail: `its links lead to ${alias}, another origin` }]

  // Links to pages that nothing else vouches for are the likeliest to be dead, so they go first.
  const distinct = [...new Map(links.map((link) => [link.href, link])).values()]
  const allowed = distinct.filter(({ pathname }) => listing.robots.allows(pathname) && !pathname.endsWith('-full.txt'))
  const count = Math.max(MIN_LINKS_TRIED, pages.length)
  const tried = [false, true].flatMap((known) =>
    spread(
      allowed.filter((link) => isKnown(link) === known),
      count,
    ),
  )
  const replies = await visitor.each(tried, (link) => visitor.get(link, CLAUDE_CODE))
  const findings = replies.flatMap((reply): Finding | never[] => {
    const wrongForm = reply.format && reply.asked.pathname.endsWith('.md') && !isMarkdown(reply)
    if (!isGone(reply) && !wrongForm) return []
    return { code: 'stale-index', url: reply.asked, detail: `listed, but gives ${reply.problem ?? 'no Markdown'}` }
  })
  if (index.partial)
    return [...findings, { code: 'not-checked', url: home, detail: `whether it lists every page, as ${index.partial}` }]

  const listed = new Set([...links, ...replies.map(({ url }) => url)].map(({ pathname }) => identityOf(pathname)))
  const sections = new Set(
    links.filter((link) => !/\.txt$|\/sitemap\.md$/.test(link.pathname)).map(({ pathname }) => sectionOf(pathname)),
  )
  for (const page of pages) {
    const { url } = page
    if (listed.has(identityOf(url.pathname)) || isOptional(page, inSitemap) || !listing.robots.allows(url.pathname))
      continue
    if (identityOf(url.pathname) === sectionOf(home.pathname)) continue
    // Many an llms.txt covers the docs alone by choice. A gap among listed neighbours is no choice.
    const code = sections.has(sectionOf(url.pathname)) ? 'stale-index' : 'partial-index'
    findings.push({ code, url, detail: 'not listed' })
  }
  return findings
}
