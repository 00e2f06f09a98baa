import { webUrl } from '../../http/url.ts'
import { mainHost, pageIdentity } from '../../site/paths.ts'
import { robotsTagOf, saysNoindex } from '../../site/robots/directives.ts'
import { spread } from '../candidates.ts'
import { CLAUDE_CODE } from '../clients.ts'
import type { Fetcher } from '../fetcher.ts'
import type { VisitedPage } from '../page.ts'
import { hasMarkdownBody, isGone, type Reply, wrongLabelOf } from '../reply.ts'
import type { Finding } from '../rules.ts'
import { type IndexFile, isLlmsTxt, type ServedIndex } from '../site-index.ts'
import type { Listing } from '../sitemap.ts'

const MIN_LINKS_TRIED = 30

/** The `pageIdentity` of a URL. Other sites' llms.txt may link to `.mdx` files. */
export function pageIdentityOf({ pathname }: { pathname: string }): string {
  return pageIdentity(pathname.replace(/\.mdx$/, '.md'))
}

const sectionOf = (url: URL): string => pageIdentityOf(url).replace(/\/[^/]*$/, '')
const isIndex = ({ pathname }: URL): boolean => /\.txt$|\/sitemap\.md$/.test(pathname)
const canonicalOf = ({ url, html }: VisitedPage): URL => webUrl(html?.content.canonical ?? '', url.href) ?? url

/** Whether a page asks to stay out of indexes, or is a copy of another. */
export function optsOutOfIndex(page: VisitedPage): boolean {
  const { url, html } = page
  const robotsTags = [robotsTagOf(html?.content.metaTags ?? []), html?.reply.headers['x-robots-tag']?.toString()]
  if (robotsTags.some((tag) => saysNoindex(tag, true))) return true
  return url.search !== '' || pageIdentityOf(canonicalOf(page)) !== pageIdentityOf(url)
}

/** Reports a listed page that is gone, or whose Markdown is sent with the wrong headers. */
function badLink(reply: Reply): Finding[] {
  const wrongLabel = hasMarkdownBody(reply) && wrongLabelOf(reply)
  if (wrongLabel) return [{ code: 'wrong-type', url: reply.asked, detail: `it is sent as ${wrongLabel}` }]
  const wrongForm = reply.format && reply.asked.pathname.endsWith('.md') && !hasMarkdownBody(reply)
  const detail = `listed, but gives ${reply.problem ?? 'no Markdown'}`
  return isGone(reply) || wrongForm ? [{ code: 'stale-index', url: reply.asked, detail }] : []
}

function unlistedPages(pages: readonly VisitedPage[], links: readonly URL[]): Finding[] {
  const listed = new Set(links.map(pageIdentityOf))
  const sections = new Set(links.filter((link) => !isIndex(link)).map(sectionOf))
  return pages
    .filter(
      ({ url, alternate }) => !listed.has(pageIdentityOf(url)) && !listed.has(pageIdentityOf(alternate?.asked ?? url)),
    )
    .map(({ url }) => ({
      // An llms.txt may cover only the docs on purpose. A page missing from a listed folder is an oversight.
      code: sections.has(sectionOf(url)) ? 'stale-index' : 'partial-index',
      url,
      detail: 'not listed',
    }))
}

function missingIndex({ root }: ServedIndex, llmsTxt: IndexFile | undefined): Finding {
  if (llmsTxt) return { code: 'missing-index', url: llmsTxt.reply.url, detail: 'it links to no page' }
  const detail = `it gives ${root.problem ?? 'a page of the site, not an index'}`
  return { code: root.inconclusive ? 'not-checked' : 'missing-index', url: root.asked, detail }
}

/** Whether the index exists, leads to pages that exist, and has the pages of the sample. */
export async function checkIndex(
  fetcher: Fetcher,
  index: ServedIndex,
  pages: readonly VisitedPage[],
  { paths, robots }: Listing,
): Promise<Finding[]> {
  const llmsTxt = index.files.filter(({ reply }) => isLlmsTxt(reply.asked))
  const home = llmsTxt.find(({ links }) => links.length > 0)?.reply.asked
  if (!home) return [missingIndex(index, llmsTxt[0])]
  const unchecked = (detail: string): Finding => ({ code: 'not-checked', url: home, detail })
  const inSitemap = new Set(paths.map((pathname) => pageIdentityOf({ pathname })))
  const known = new Set([...inSitemap, ...pages.map(({ url }) => pageIdentityOf(url))])
  const isKnown = (link: URL): boolean => known.has(pageIdentityOf(link))

  // If the index links to pages that we know on another host, that host is this site's production address.
  const all = index.files.flatMap(({ links }) => links)
  const other = mainHost(all)
  const isAlias = all.some((link) => link.host === other && pageIdentityOf(link) !== '' && isKnown(link))
  const hosts = new Set([home.host, isAlias && other, ...pages.map((page) => canonicalOf(page).host)])
  const ownLinks = (files: readonly IndexFile[]): URL[] =>
    files.flatMap(({ links }) => links.filter(({ host }) => hosts.has(host)).map((link) => fetcher.local(link)))
  const links = [...new Map(ownLinks(index.files).map((link) => [link.href, link])).values()]
  if (links.length === 0) return [unchecked(`its links lead to ${other}, another origin`)]

  // Links that are in neither the sample nor a sitemap are the likeliest to be dead, so they get their own sample.
  const allowed = links.filter(({ pathname }) => robots.allows(pathname) && !pathname.endsWith('-full.txt'))
  const shares = [allowed.filter((link) => !isKnown(link)), allowed.filter(isKnown)]
  const tried = shares.flatMap((share) => spread(share, Math.max(MIN_LINKS_TRIED, pages.length)))
  const found = await fetcher.each(tried, async (link) => badLink(await fetcher.get(link, CLAUDE_CODE)))
  // `checkNegotiation` has already checked the Content-Type of the sampled pages' Markdown.
  const judged = new Set(pages.flatMap(({ url, alternate }) => [url.href, alternate?.asked.href]))
  const bad = [...llmsTxt.map(({ reply }) => badLink(reply)), ...found]
    .flat()
    .filter(({ code, url }) => code !== 'wrong-type' || !judged.has(url.href))
  if (index.partial) return [...bad, unchecked(`whether it lists every page, as ${index.partial}`)]

  const expected = pages.filter((page) => {
    const identity = pageIdentityOf(page.url)
    const isHome = identity === '' || identity === sectionOf(home)
    const isPublished = robots.allows(page.url.pathname) && (inSitemap.size === 0 || inSitemap.has(identity))
    return isPublished && !isHome && !optsOutOfIndex(page)
  })
  return [...bad, ...unlistedPages(expected, ownLinks(llmsTxt))]
}
