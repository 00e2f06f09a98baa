import { parse } from './html/parse.ts'

const BYTE_ORDER_MARKS: readonly (readonly [encoding: string, ...bytes: number[]])[] = [
  ['utf-8', 0xef, 0xbb, 0xbf],
  ['utf-16le', 0xff, 0xfe],
  ['utf-16be', 0xfe, 0xff],
]
const CHARSET = /charset\s*=\s*["']?\s*([^\s"';]+)/i
const XML_ENCODING = /^<\?xml[^>]*encoding\s*=\s*["']([^"']+)/

/** The standard asks for 1,024 bytes, but browsers also act on a `<meta>` further into the head. */
const META_WINDOWS = [1024, 65_536]

/** Bytes 0x80 to 0x9F of windows-1252, which Node 20's TextDecoder reads as control characters. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'

/**
 * Decodes a page as a browser does: by its byte order mark, else the Content-Type's charset, else its `<meta>`.
 * A page that declares nothing is read as UTF-8 if it is that, and as windows-1252 if not.
 */
export function decodeHtml(bytes: Uint8Array, contentType?: string | null): string {
  const encoding = markedEncoding(bytes) ?? encodingOf(CHARSET.exec(contentType ?? '')?.[1]) ?? ownEncoding(bytes)
  if (encoding) return decodeAs(encoding, bytes)
  const text = decodeAs('utf-8', bytes)
  return isMostlyUtf8(text) ? text : decodeAs('windows-1252', bytes)
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  const text = new TextDecoder(encoding).decode(bytes)
  if (encoding !== 'windows-1252') return text
  return text.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80))
}

/** One stray byte in a UTF-8 page should cost one character, not every accent. */
function isMostlyUtf8(text: string): boolean {
  if (!text.includes('\ufffd')) return true
  let balance = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code > 127) balance += code === 0xfffd ? -1 : 1
  }
  return balance > 0
}

/** The encoding that a label stands for, if this runtime has it. */
function encodingOf(label: string | undefined): string | undefined {
  if (!label) return undefined
  try {
    return new TextDecoder(label).encoding
  } catch {
    return undefined
  }
}

function markedEncoding(bytes: Uint8Array): string | undefined {
  return BYTE_ORDER_MARKS.find(([, ...mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0]
}

function ownEncoding(bytes: Uint8Array): string | undefined {
  // HTML starts with ASCII, which in UTF-16 leaves every other byte zero.
  if (bytes[0] && bytes[1] === 0 && bytes[3] === 0) return 'utf-16le'
  if (bytes[1] && bytes[0] === 0 && bytes[2] === 0) return 'utf-16be'
  for (const size of META_WINDOWS) {
    const declared = declaredEncoding(new TextDecoder().decode(bytes.subarray(0, size)))
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if (declared) return declared.startsWith('utf-16') ? 'utf-8' : declared
  }
  return undefined
}

function declaredEncoding(start: string): string | undefined {
  if (!/charset|encoding/i.test(start)) return undefined
  const tree = parse(start)
  for (let node = 1; node < tree.size; node++) {
    if (tree.name(node) !== 'meta') continue
    const isContentType = tree.attribute(node, 'http-equiv')?.toLowerCase() === 'content-type'
    const content = isContentType ? tree.attribute(node, 'content') : undefined
    const encoding = encodingOf(tree.attribute(node, 'charset') ?? CHARSET.exec(content ?? '')?.[1])
    if (encoding) return encoding
  }
  return encodingOf(XML_ENCODING.exec(start)?.[1])
}
