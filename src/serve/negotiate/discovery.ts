import { addLink, addVary, type HeaderEditor, isHtml, isMarkdown, isRedirect } from '../../http/headers.ts'
import { mayBePage } from '../../site/paths.ts'
import type { Decision } from '../identify/decision.ts'
import { decidingHeaders } from '../identify/rules.ts'
import type { Outcome } from '../observe/visit.ts'
import { rootPathOf, type Settings } from '../options/settings.ts'

/**
 * A page's `.md` URL from the host's root. A path such as `//a` has none, because as a link it would name another host.
 * Nor does a page with its own `section` parameter, because agentlane reads that parameter on `.md` URLs.
 */
export function alternateOf(
  settings: Settings,
  { path, search }: Pick<Decision, 'path' | 'search'>,
): string | undefined {
  if (path.startsWith('//') || (search && /[?&]section(?:[=&]|$)/.test(search))) return undefined
  const markdownPath = settings.markdownPathOf(path)
  return markdownPath && rootPathOf(settings) + markdownPath + search
}

/** The Link value that names the site's llms.txt (llmstxt.org, version 2). Undefined if agentlane serves none. */
export function indexLinkOf(settings: Pick<Settings, 'isExcluded' | 'basePath' | 'publicRoot'>): string | undefined {
  return settings.isExcluded('/llms.txt') ? undefined : `<${rootPathOf(settings)}/llms.txt>; rel="describedby"`
}

/** Adds the link to llms.txt, unless the page's Link header already has one. */
export function addIndexLink(headers: HeaderEditor, indexLink: string | undefined): void {
  const current = headers.get('link')
  if (!indexLink || (current && /llms\.txt>[^,]*describedby/i.test(current))) return
  headers.set('link', current ? `${current}, ${indexLink}` : indexLink)
}

/** A long query, repeated in a header, would overflow a proxy's buffer for the response's head. */
const MAX_LINK_LENGTH = 1024

export function addAlternateLink(headers: HeaderEditor, settings: Settings, decision: Decision): void {
  const alternate = alternateOf(settings, decision)
  if (alternate && alternate.length <= MAX_LINK_LENGTH)
    addLink(headers, alternate, 'rel="alternate"; type="text/markdown"')
}

export type Discovery = (decision: Decision, status: number, headers: HeaderEditor) => Outcome

/** Makes the step that every response of the application takes on its way out: it adds Vary and Link to pages. */
export function createDiscovery(settings: Settings): Discovery {
  const vary = settings.sharedCache ? decidingHeaders(settings) : ['Accept']
  const indexLink = indexLinkOf(settings)
  return (decision, status, headers) => {
    const type = headers.get('content-type')
    const html = isHtml(type)
    // A 304 has no Content-Type, but its Vary replaces the one that a cache has stored.
    const isPage = html || (mayBePage(decision.path) && (status === 404 || (status === 304 && !type)))
    if (isPage) addVary(headers, vary)
    if (html && status < 300) {
      addAlternateLink(headers, settings, decision)
      addIndexLink(headers, indexLink)
      if (settings.contentSignal) headers.set('content-signal', settings.contentSignal)
    }
    return {
      status,
      format: html || (isPage && status === 304) ? 'html' : isMarkdown(type) ? 'markdown' : 'other',
      isPage:
        isPage ||
        decision.signal === 'md-suffix' ||
        ((isRedirect(status) || status >= 400) && mayBePage(decision.path)),
    }
  }
}
