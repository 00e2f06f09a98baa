import type { IncomingHttpHeaders } from 'node:http'

/** The final result of a client's request, after redirects. */
export interface Reply {
  readonly asked: URL
  /** Where the redirects led. */
  readonly url: URL
  /** The status, or 0 if no response arrived. */
  readonly status: number
  readonly headers: IncomingHttpHeaders
  /** The response before any redirect was followed. A cache stores this one under the requested URL. */
  readonly first: { readonly status: number; readonly headers: IncomingHttpHeaders }
  /** The media type, in lower case and without parameters. */
  readonly type: string
  /** The body's actual format, whatever Content-Type says. It is set only for a complete body with a 2xx status. */
  readonly format?: ReplyFormat
  readonly bytes: Buffer
  readonly text: string
  /** What went wrong, such as "status 403". It is set when `format` is not. */
  readonly problem?: string
  /** True if the problem comes from a limit of the audit, such as its single origin, and is not the site's fault. */
  readonly inconclusive?: boolean
}

/** `text` is text/plain that is not HTML: to an agent it is as good as Markdown. */
export type ReplyFormat = 'html' | 'markdown' | 'text' | 'other'

export const MARKDOWN_TYPE = /^text\/(x-)?markdown$/

const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/
/** The type that file hosts send for an unknown extension. S3 sends `binary/octet-stream`. */
const DOWNLOAD_TYPE = /\/octet-stream$/
const HTML_DOCUMENT = /^\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)[\s>]/i
const MARKDOWN_OPENING = /^\s*(?:---\r?\n|#{1,6} |> )/

/**
 * Detects a body's format. The content wins over Content-Type, since a wrong type is a fault that the audit reports.
 */
export function detectFormat(type: string, text: string): ReplyFormat {
  const opening = text.slice(0, 1000)
  if (HTML_DOCUMENT.test(opening)) return 'html'
  if (MARKDOWN_TYPE.test(type)) return 'markdown'
  if (type === 'text/plain') return 'text'
  const unlabelled = type === '' || DOWNLOAD_TYPE.test(type)
  if (MARKDOWN_OPENING.test(opening) && (unlabelled || HTML_TYPE.test(type))) return 'markdown'
  return HTML_TYPE.test(type) ? 'html' : 'other'
}

export const hasMarkdownBody = ({ format }: Reply): boolean => format === 'markdown' || format === 'text'

export const isGone = ({ status }: Reply): boolean => status === 404 || status === 410

/** The members of a header that is a list, in lower case. */
export function listIn(headers: IncomingHttpHeaders, name: string): string[] {
  return `${headers[name] ?? ''}`.split(',').map((member) => member.trim().toLowerCase())
}

/** Describes what is wrong with the headers of a Markdown reply. Returns undefined if fetch tools accept it as text. */
export function wrongLabelOf({ type, headers }: Reply): string | undefined {
  if (type !== 'text/plain' && !MARKDOWN_TYPE.test(type)) return type || 'no Content-Type'
  return /^\s*attachment/i.test(headers['content-disposition'] ?? '') ? 'a download (Content-Disposition)' : undefined
}
