export const DIGEST_BYTES = 16

export type Digest = (bytes: Uint8Array) => Promise<string>

/** The first `DIGEST_BYTES` of SHA-256, in hexadecimal. */
export async function digest(bytes: Uint8Array): Promise<string> {
  const hash = new DataView(await crypto.subtle.digest('SHA-256', bytes as BufferSource))
  return [0, 4, 8, 12].map((at) => hash.getUint32(at).toString(16).padStart(8, '0')).join('')
}
