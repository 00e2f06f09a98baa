// A running site may have no `.md` URLs, and then results must link to its HTML.
import { anonymousRequest } from '../../http/anonymous.ts'
import { discard } from '../../http/messages.ts'
import { webUrl } from '../../http/url.ts'
import { markdownPath, siblingMarkdownPath, splitQuery } from '../../site/paths.ts'
import { ACCEPT_NO_MARKDOWN } from '../../site/sources/web-source.ts'
import type { IndexStore } from '../../site/store/store.ts'
import type { SiteTarget } from '../indexing/site-target.ts'

/** The `.md` URL of a page, for each way in which a site spells it. */
export const MARKDOWN_URLS = {
  appended: markdownPath,
  sibling: siblingMarkdownPath,
  none: (): undefined => undefined,
}

export type MarkdownUrls = keyof typeof MARKDOWN_URLS

const ALTERNATE = /<([^<>]*)>[^,<]*type="?text\/markdown/i
const TIMEOUT = 10_000

/** Finds the spelling from the Link header of one page. That page is in the index, so robots.txt allows the request. */
export async function findMarkdownUrls({ root, headers }: SiteTarget, store: IndexStore): Promise<MarkdownUrls> {
  const { entries } = await store.catalog()
  // A path that ends in `.html` is preferred, because the two spellings differ only for such paths.
  const chosen = (entries.find(({ path }) => path.endsWith('.html')) ?? entries.at(-1))?.path ?? '/'
  // A page that was made from another file has no HTML of its own.
  const page = (await store.page(chosen))?.madeFrom ? '/' : chosen
  const request = anonymousRequest(root + page, ACCEPT_NO_MARKDOWN, AbortSignal.timeout(TIMEOUT), headers)
  const response = await fetch(request).catch(() => undefined)
  if (response) discard(response)
  const alternate = webUrl(ALTERNATE.exec(response?.headers.get('link') ?? '')?.[1] ?? '', request.url)
  const isSpelled = (name: 'appended' | 'sibling'): boolean | undefined =>
    alternate?.pathname.endsWith(MARKDOWN_URLS[name](splitQuery(page).path))
  return (['appended', 'sibling'] as const).find(isSpelled) ?? 'none'
}
