// Adds `announce`'s pointers and `copyButton`'s script to HTML. It works on bytes, so the page's encoding is kept.
import { concat } from '../../http/bytes.ts'
import { COPY_SCRIPT_PATH } from './copy-script.ts'
import { findHeadEnd } from './head-end.ts'

export interface Announcement {
  /** The path of the site's root: '' or a path without a trailing slash. */
  readonly rootPath: string
  /** The page's `.md` URL, if it has one. */
  readonly markdownUrl?: string
  /** Add a `<link>` to the Markdown and one to llms.txt, and a visually hidden pointer to both. */
  readonly pointers?: boolean
  /**
   * Add the copy button. The value says how it finds the Markdown after a client-side navigation: at a server's `.md`
   * URL, in a build's `.md` file, or with an Accept header.
   */
  readonly copyButton?: 'suffix' | 'files' | 'none'
  /** The response's Content-Security-Policy. */
  readonly policy?: string | null
}

const MARK = 'data-agentlane-announce'
export const COPY_TAG_START = '<script data-agentlane-copy='
const VISUALLY_HIDDEN =
  'position:absolute!important;top:0;left:0;width:1px!important;height:1px!important;min-width:0;min-height:0;margin:0!important;padding:0!important;border:0!important;overflow:hidden!important;clip-path:inset(50%);white-space:nowrap'

/** A page whose head is longer than this is left as it is. */
export const MAX_HEAD_BYTES = 2 ** 20

/** One character for each byte, so that offsets in the text are offsets in the bytes. */
const bytewise = new TextDecoder('latin1')

const attribute = (text: string): string => text.replace(/[^ -~]|[&"<>]/gu, (char) => `&#${char.codePointAt(0)};`)

function forbidsInlineStyle(policy: string): boolean {
  const sources = (/style-src(?:-attr)? [^;,]*/i.exec(policy) ?? /default-src [^;,]*/i.exec(policy))?.[0]
  return sources !== undefined && (!sources.includes("'unsafe-inline'") || /'(?:nonce|sha\d+)-/.test(sources))
}

function linkTags({ markdownUrl, rootPath }: Announcement): string {
  const tag = (relation: string, url: string): string => `<link ${MARK}="" ${relation} href="${attribute(url)}"/>`
  const alternate = markdownUrl ? tag('rel="alternate" type="text/markdown"', markdownUrl) : ''
  return alternate + tag('rel="describedby"', `${rootPath}/llms.txt`)
}

function pointerTag({ rootPath, markdownUrl }: Announcement, policies: readonly string[]): string {
  // If the Content-Security-Policy blocks the style attribute, only `hidden` keeps the pointer invisible.
  const hiding = policies.some(forbidsInlineStyle) ? 'hidden=""' : `style="${VISUALLY_HIDDEN}"`
  const anchor = (url: string): string => `<a href="${attribute(url)}" tabindex="-1">${attribute(url)}</a>`
  // This is not a <div>, because React would mistake that for the page's first <div> when it hydrates a whole document.
  return (
    `<small ${MARK}="" data-agentlane-ignore="" aria-hidden="true" ${hiding}>` +
    `For AI agents: the index of this site is at ${anchor(`${rootPath}/llms.txt`)}.` +
    `${markdownUrl ? ` This page is available as Markdown at ${anchor(markdownUrl)}.` : ''}</small>`
  )
}

/** The nonce that lets a script run, from the most specific directive that has one. */
function scriptNonce(policy: string): string | undefined {
  return ['script-src-elem', 'script-src', 'default-src']
    .map((name) => new RegExp(`${name}\\s[^;,]{0,4000}?'nonce-([\\w+/=-]+)'`, 'i').exec(policy)?.[1])
    .find(Boolean)
}

function scriptTag({ rootPath, markdownUrl, copyButton }: Announcement, policies: readonly string[]): string {
  const nonce = policies.map(scriptNonce).find(Boolean)
  return (
    `${COPY_TAG_START}"${copyButton}"${markdownUrl ? ` data-markdown="${attribute(markdownUrl)}"` : ''}` +
    `${nonce ? ` nonce="${nonce}"` : ''} src="${attribute(rootPath + COPY_SCRIPT_PATH)}" defer=""></script>`
  )
}

/**
 * The page, or its first bytes, with each of the additions that it does not have yet.
 * Undefined when the body has not begun within `html`. A fragment or UTF-16 comes back as it is.
 */
export function announce(html: Uint8Array, announcement: Announcement): Uint8Array | undefined {
  const text = bytewise.decode(html.subarray(0, MAX_HEAD_BYTES))
  // The text is still too short to tell whether it starts with a byte order mark.
  if (text.length < 3) return undefined
  if (/^(?:ÿþ|þÿ)/.test(text) || text.slice(0, 2).includes('\0')) return html
  const places = findHeadEnd(text)
  if (!places) return undefined
  const head = text.slice(0, places.body)
  // Without any sign of a document this is a fragment, which a script will put into a page.
  if (!/<(?:!doctype|html|head|body|title|meta)\b/i.test(head)) return html

  const hasPointers = head.includes(`<link ${MARK}`) || text.startsWith(`<small ${MARK}`, places.body)
  const addsPointers = announcement.pointers && !hasPointers
  const addsScript = announcement.copyButton && !head.includes(COPY_TAG_START)
  if (!addsPointers && !addsScript) return html
  const policies = [announcement.policy ?? '', /content-security-policy/i.test(head) ? head : '']
  const inHead = (addsPointers ? linkTags(announcement) : '') + (addsScript ? scriptTag(announcement, policies) : '')
  const encoder = new TextEncoder()
  return concat([
    html.subarray(0, places.head),
    encoder.encode(inHead),
    html.subarray(places.head, places.body),
    encoder.encode(addsPointers ? pointerTag(announcement, policies) : ''),
    html.subarray(places.body),
  ])
}

const ADDED_TO_HEAD = new RegExp(`<link ${MARK}[^<>]*>|${COPY_TAG_START}[^<>]*></script>`, 'g')
const ADDED_TO_BODY = new RegExp(`<small ${MARK}[^<>]*>(?:[^<]|</?a[ >])*</small>`, 'y')

/** The page as it was before `announce`. The same markup further down, as in an example, stays. */
export function withoutAnnouncement(html: Uint8Array): Uint8Array {
  // The additions come right after a head of at most MAX_HEAD_BYTES.
  const text = bytewise.decode(html.subarray(0, 2 * MAX_HEAD_BYTES))
  const body = text.includes(MARK) || text.includes(COPY_TAG_START) ? findHeadEnd(text)?.body : undefined
  if (body === undefined) return html
  ADDED_TO_BODY.lastIndex = body
  const additions = [...text.slice(0, body).matchAll(ADDED_TO_HEAD), ADDED_TO_BODY.exec(text)]
  const kept: Uint8Array[] = []
  let start = 0
  for (const addition of additions.filter((match) => match !== null)) {
    kept.push(html.subarray(start, addition.index))
    start = addition.index + addition[0].length
  }
  return concat([...kept, html.subarray(start)])
}
