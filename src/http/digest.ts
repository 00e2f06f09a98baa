export const DIGEST_BYTES = 16

export type Digest = (bytes: Uint8Array) => Promise<string>

/** The first `DIGEST_BYTES` of SHA-256, in hexadecimal. */
export async function digest(bytes: Uint8Array): Promise<string> {
  const hash = new DataView(await crypto.subtle.digest('SHA-256', bytes as BufferSource))
  const words = Array.from({ length: DIGEST_BYTES / 4 }, (_, at) => hash.getUint32(4 * at))
  return words.map((word) => word.toString(16).padStart(8, '0')).join('')
}
