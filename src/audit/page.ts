import { randomUUID } from 'node:crypto'
import { convertPage, type Page } from '../markdown/page.ts'
import { type AuditClient, BROWSER, CLAUDE_CODE, CLIENTS } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import { hasMarkdownBody, type Reply } from './reply.ts'
import { markdownLinkOf } from './tags.ts'

export interface ClientReply {
  readonly client: AuditClient
  readonly reply: Reply
}

/** Everything that the audit fetches for one page. The page checks are pure functions of this value. */
export interface VisitedPage {
  readonly url: URL
  /** One for each of `CLIENTS`, in that order. */
  readonly visits: readonly ClientReply[]
  /** The first HTML reply that any client got, and our own conversion of it. */
  readonly html?: { readonly reply: Reply; readonly content: Page }
  /** What a browser gets just after an agent has asked for the same URL. */
  readonly afterAgent: Reply
  /** The reply from the URL that the page links to as its Markdown version. */
  readonly alternate?: Reply
}

/**
 * Requests the page as an agent and then as a browser, which exposes a cache that ignores Vary. The random query
 * ensures that the agent comes first, and keeps its Markdown out of the cache entry that real visitors use.
 */
async function browseAfterAgent(fetcher: Fetcher, page: URL): Promise<Reply> {
  const url = new URL(page)
  url.search += `${url.search && '&'}agentlane-audit=${randomUUID().slice(0, 8)}`
  await fetcher.get(url, CLAUDE_CODE)
  return fetcher.get(url, BROWSER)
}

/** Requests the browser's final URL as each of the other clients. Returns undefined if the URL is not a page. */
export async function visitPage(fetcher: Fetcher, browsed: Reply): Promise<VisitedPage | undefined> {
  if (browsed.format === 'other') return undefined
  const { url } = browsed
  const visits: ClientReply[] = []
  for (const client of CLIENTS)
    visits.push({ client, reply: client === BROWSER ? browsed : await fetcher.get(url, client) })
  const reply = visits.find((visit) => visit.reply.format === 'html')?.reply
  // If everyone gets plain text, this is a file such as /LICENSE, unless the URL ends in a slash or in .html.
  if (!reply && browsed.format === 'text' && !/(\/|\.html?)$/.test(url.pathname)) return undefined
  const alternate = reply && markdownLinkOf(reply)
  return {
    url,
    visits,
    html: reply && { reply, content: convertPage(reply.text, { url: url.href, collectLinks: true }) },
    afterAgent: await browseAfterAgent(fetcher, url),
    alternate: alternate?.origin === fetcher.origin ? await fetcher.get(alternate, CLAUDE_CODE) : undefined,
  }
}

/** The visits in which an agent got Markdown. */
export function markdownVisits({ visits }: VisitedPage): ClientReply[] {
  return visits.filter(({ client, reply }) => client.identifiedBy && hasMarkdownBody(reply))
}

/** Each distinct Markdown that agents got for the page, at its own URL or by its link. */
export function agentMarkdowns(page: VisitedPage): string[] {
  const replies = [...markdownVisits(page).map(({ reply }) => reply), page.alternate ?? []].flat()
  return [...new Set(replies.filter(hasMarkdownBody).map(({ text }) => text))]
}
