import { webUrl } from '../../http/url.ts'
import { clip } from '../../site/text.ts'
import { spread } from '../candidates.ts'
import { CLAUDE_CODE } from '../clients.ts'
import type { Fetcher } from '../fetcher.ts'
import type { VisitedPage } from '../page.ts'
import { isGone, type Reply } from '../reply.ts'
import type { Finding } from '../rules.ts'
import { isLlmsTxt, type ServedIndex } from '../site-index.ts'
import { optsOutOfIndex, pageIdentityOf } from './site-index.ts'

const QUERIES = 3
const MAX_QUERY_LENGTH = 200
/** A URL or a path, in Markdown or in JSON. */
const REFERENCE = /(?:https?:\/\/|(?<=[("<])\/)[^\s"<>()]{0,2000}/g

const queryFor = ({ html }: VisitedPage): string =>
  (/^# (.+)/m.exec(html?.content.markdown ?? '')?.[1] ?? html?.content.title ?? '').slice(0, MAX_QUERY_LENGTH)

/** Finds the link to the page in a search response, whichever host the link names. */
function linkTo(page: VisitedPage, { text, url }: Reply): URL | undefined {
  const references = text.replaceAll('\\/', '/').match(REFERENCE) ?? []
  return references
    .map((each) => webUrl(each, url.href))
    .find((link) => link && pageIdentityOf(link) === pageIdentityOf(page.url))
}

/** Searches for the headings of a few sampled pages, at the endpoint beside the deepest llms.txt. One hit passes. */
export async function checkSearch(
  fetcher: Fetcher,
  index: ServedIndex,
  sample: readonly VisitedPage[],
): Promise<Finding[]> {
  const llmsTxt = index.files.findLast(({ reply }) => isLlmsTxt(reply.asked))?.reply.asked ?? index.root.asked
  const folders = new Set([llmsTxt.pathname.replace(/[^/]*$/, ''), '/'])
  const pages = spread(
    sample.filter((page) => queryFor(page) && !optsOutOfIndex(page)),
    QUERIES,
  )
  let findings: Finding[] = []
  for (const folder of folders) {
    findings = await searchAt(fetcher, fetcher.local({ pathname: `${folder}.well-known/search` }), pages)
    if (findings[0]?.code !== 'no-search') break
  }
  return fetcher.stopped ? [] : findings
}

async function searchAt(fetcher: Fetcher, url: URL, pages: readonly VisitedPage[]): Promise<Finding[]> {
  for (const page of pages) {
    const reply = await fetcher.get(new URL(`?q=${encodeURIComponent(queryFor(page))}`, url), CLAUDE_CODE)
    const detail = `it gives ${reply.problem ?? 'a page of the site, not results'}`
    if (reply.inconclusive) return [{ code: 'not-checked', url, detail }]
    if (reply.status >= 500 || reply.status === 0) return [{ code: 'broken-search', url, detail }]
    // A fallback route answers every path with a page.
    if (reply.problem || reply.format === 'html' || pageIdentityOf(reply.url) !== pageIdentityOf(url))
      return [{ code: 'no-search', url, detail }]
    const link = linkTo(page, reply)
    if (!link) continue
    const result = await fetcher.get(fetcher.local(link), CLAUDE_CODE)
    const dead = `its result ${link.pathname}${link.search} gives ${result.problem}`
    return isGone(result) ? [{ code: 'broken-search', url, detail: dead }] : []
  }
  const headings = pages.map((page) => `"${clip(queryFor(page), 40)}"`).join(', ')
  return headings ? [{ code: 'no-search', url, detail: `it finds no page by its heading: ${headings}` }] : []
}
