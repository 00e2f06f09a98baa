import { randomUUID } from 'node:crypto'
import { convertPage, type Page } from '../markdown/page.ts'
import { type AuditClient, BROWSER, CLAUDE_CODE, CLIENTS } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import { isMarkdown, type Reply } from './reply.ts'
import { alternateOf } from './tags.ts'

export interface ClientReply {
  readonly client: AuditClient
  readonly reply: Reply
}

/** All that the audit fetches for one page. The checks are pure functions of it. */
export interface VisitedPage {
  readonly url: URL
  /** One for each of `CLIENTS`, in that order. */
  readonly visits: readonly ClientReply[]
  /** The page as HTML, from the first client that got it so, and our own reading of that. */
  readonly html?: { readonly reply: Reply; readonly content: Page }
  /** What a browser gets just after an agent has asked for the same URL. */
  readonly afterAgent: Reply
  /** What is at the URL that the page names as its Markdown. */
  readonly alternate?: Reply
}

/**
 * A cache that ignores Vary shows itself only when an agent comes first. The query makes sure of that, and keeps
 * the Markdown out of the cache entry that real visitors use.
 */
async function browseAfterAgent(fetcher: Fetcher, page: URL): Promise<Reply> {
  const url = new URL(page)
  url.search += `${url.search && '&'}agentlane-audit=${randomUUID().slice(0, 8)}`
  await fetcher.get(url, CLAUDE_CODE)
  return fetcher.get(url, BROWSER)
}

/** Sends the other clients where the browser has been. Undefined when the URL is a file and not a page. */
export async function visitPage(fetcher: Fetcher, browsed: Reply): Promise<VisitedPage | undefined> {
  if (browsed.format === 'other') return undefined
  const { url } = browsed
  const visits: ClientReply[] = []
  for (const client of CLIENTS)
    visits.push({ client, reply: client === BROWSER ? browsed : await fetcher.get(url, client) })
  const reply = visits.find((visit) => visit.reply.format === 'html')?.reply
  // Plain text for everyone is a file such as /LICENSE, unless only a page could have its URL.
  if (!reply && browsed.format === 'text' && !/(\/|\.html?)$/.test(url.pathname)) return undefined
  const alternate = reply && alternateOf(reply)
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
  return visits.filter(({ client, reply }) => client.identifiedBy && isMarkdown(reply))
}

/** Each distinct Markdown that agents got for the page, at its own URL or by its link. */
export function agentMarkdowns(page: VisitedPage): string[] {
  const replies = [...markdownVisits(page).map(({ reply }) => reply), page.alternate ?? []].flat()
  return [...new Set(replies.filter(isMarkdown).map(({ text }) => text))]
}
