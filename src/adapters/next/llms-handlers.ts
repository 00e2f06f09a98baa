import { listItem, masthead, type SiteIdentity } from '../../site/formats/index-parts.ts'
import { llmsFullText, textsOf } from '../../site/formats/llms-full.ts'
import { checkLlmsConfig, type LlmsTxtConfig } from './llms-config.ts'
import { type PageList, pageLister } from './llms-pages.ts'
import { basePath } from './runtime.ts'

type LlmsRouteHandler = { GET(): Promise<Response> }
type FormatPages = (pages: PageList, site: SiteIdentity) => string | Promise<string>

/**
 * The route `/llms.txt`: the public pages that have a page.md, and `entries`.
 *
 * @example
 * export const { GET } = createLlmsTxtHandler({ siteTitle: 'Acme', baseUrl: 'https://example.com' })
 */
export function createLlmsTxtHandler(config: LlmsTxtConfig): LlmsRouteHandler {
  return createHandler(config, ({ entries }, site) => {
    const items = entries.map((entry) => `${listItem(entry, site.root)}\n`)
    return masthead({ entries }, site) + (items.length > 0 ? `## Pages\n\n${items.join('')}` : '')
  })
}

/** The route `/llms-full.txt`: the page.md of each of those pages. */
export function createLlmsFullTxtHandler(config: LlmsTxtConfig): LlmsRouteHandler {
  return createHandler(config, async ({ entries, view }, site) => {
    let text = ''
    for await (const part of llmsFullText({ entries }, site, textsOf(view, site.root))) text += part
    return text
  })
}

/** Global, since Next.js may bundle a copy of this module into each route. */
const TIMES_CLEARED = Symbol.for('agentlane.next.llms-cache-cleared')
const timesCleared = (): number => Reflect.get(globalThis, TIMES_CLEARED) ?? 0

/** Makes every llms handler of this process read its pages again on its next request. */
export function clearLlmsTxtCache(): void {
  Reflect.set(globalThis, TIMES_CLEARED, timesCleared() + 1)
}

function createHandler(config: LlmsTxtConfig, format: FormatPages): LlmsRouteHandler {
  checkLlmsConfig(config)
  const { siteTitle: title, siteDescription: description, cacheTtlSeconds = 3600 } = config
  const { origin, pathname } = new URL(config.baseUrl)
  const site = { root: origin + (pathname.replace(/\/$/, '') || basePath()), title, description }
  const listPages = pageLister(config)
  let file: Promise<{ text: string; isWhole: boolean }> | undefined
  let staleAt = 0
  let cleared = timesCleared()

  async function build(): Promise<{ text: string; isWhole: boolean }> {
    // Requests that come meanwhile share this build.
    staleAt = Number.POSITIVE_INFINITY
    let lifetime = 0
    try {
      const pages = await listPages()
      const { isWhole } = pages
      if (isWhole) lifetime = cacheTtlSeconds * 1000
      return { text: await format(pages, site), isWhole }
    } finally {
      staleAt = Date.now() + lifetime
    }
  }

  return {
    async GET() {
      if (!file || Date.now() >= staleAt || cleared !== timesCleared()) file = build()
      cleared = timesCleared()
      const { text, isWhole } = await file
      const headers = {
        'content-type': 'text/plain; charset=utf-8',
        'x-content-type-options': 'nosniff',
        'cache-control': isWhole ? `public, max-age=${cacheTtlSeconds}` : 'no-store',
      }
      return new Response(text, { headers })
    },
  }
}
