/** WebCrypto copies its input at once and shares its threads with file access, so it is given a slice at a time. */
const SLICE = 2 ** 19

/** A hash of the content that cannot be forged: 128 bits of SHA-256, in hexadecimal. */
export async function digest(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= SLICE) {
    const hash = new Uint32Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource), 0, 4)
    return Array.from(hash, (word) => word.toString(16).padStart(8, '0')).join('')
  }
  let hashes = ''
  for (let at = 0; at < bytes.length; at += SLICE) hashes += await digest(bytes.subarray(at, at + SLICE))
  // The mark keeps a long text apart from a short one that spells out these hashes.
  return `${await digest(new TextEncoder().encode(hashes))}x`
}
