import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { getEncoding } from 'encoding-sniffer/sniffer'

const CHARSET = /charset\s*=\s*["']?\s*([^\s"';]+)/i

/** Decodes a page by its byte order mark, else the Content-Type's charset, else its `<meta>`, else as UTF-8. */
export function decodeHtml(bytes: Uint8Array, contentType?: string | null): string {
  const transportLayerEncodingLabel = CHARSET.exec(contentType ?? '')?.[1]
  return legacyHookDecode(bytes, getEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' }))
}
