import type { IncomingHttpHeaders } from 'node:http'

/** What a client ends up with when it asks for a URL. */
export interface Reply {
  readonly asked: URL
  /** Where the redirects led. */
  readonly url: URL
  /** 0 when no answer came. */
  readonly status: number
  readonly headers: IncomingHttpHeaders
  /** The first answer, which is the one that a cache keeps under the URL asked for. */
  readonly first: { readonly status: number; readonly headers: IncomingHttpHeaders }
  /** The media type, in lower case and without parameters. */
  readonly type: string
  /** What the body is, whatever its label. Only a whole body with a status of 2xx has one. */
  readonly format?: ReplyFormat
  readonly bytes: Buffer
  readonly text: string
  /** Without a format, what came instead, as in "status 403". */
  readonly problem?: string
  /** The problem is a limit of the audit's, such as its one origin, and says nothing against the site. */
  readonly inconclusive?: boolean
}

/** `text` is text/plain that is not HTML: to an agent it is as good as Markdown. */
export type ReplyFormat = 'html' | 'markdown' | 'text' | 'other'

export const MARKDOWN_TYPE = /^text\/(x-)?markdown$/

const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/
/** What file hosts call a file whose ending they do not know. S3's is `binary/octet-stream`. */
const DOWNLOAD_TYPE = /\/octet-stream$/
const HTML_DOCUMENT = /^\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)[\s>]/i
const MARKDOWN_OPENING = /^\s*(?:---\r?\n|#{1,6} |> )/

/** What a body is. Its opening wins over its label, since a wrong label is one of the faults to find. */
export function formatOf(type: string, text: string): ReplyFormat {
  const opening = text.slice(0, 1000)
  if (HTML_DOCUMENT.test(opening)) return 'html'
  if (MARKDOWN_TYPE.test(type)) return 'markdown'
  if (type === 'text/plain') return 'text'
  const unlabelled = type === '' || DOWNLOAD_TYPE.test(type)
  if (MARKDOWN_OPENING.test(opening) && (unlabelled || HTML_TYPE.test(type))) return 'markdown'
  return HTML_TYPE.test(type) ? 'html' : 'other'
}

export const isMarkdown = ({ format }: Reply): boolean => format === 'markdown' || format === 'text'

export const isGone = ({ status }: Reply): boolean => status === 404 || status === 410

/** The members of a header that is a list, in lower case. */
export function listIn(headers: IncomingHttpHeaders, name: string): string[] {
  return `${headers[name] ?? ''}`.split(',').map((member) => member.trim().toLowerCase())
}

/** How Markdown is mislabelled, as in "application/octet-stream"; undefined if a fetch tool takes it for text. */
export function wrongLabelOf({ type, headers }: Reply): string | undefined {
  if (type !== 'text/plain' && !MARKDOWN_TYPE.test(type)) return type || 'no Content-Type'
  return /^\s*attachment/i.test(headers['content-disposition'] ?? '') ? 'a download (Content-Disposition)' : undefined
}
