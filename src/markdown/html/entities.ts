import { decodeHTML } from 'entities/decode'
import { codeAt } from './chars.ts'

const CHUNK_LENGTH = 16_384
/** Each chunk after the first starts at an `&`, so that no reference is cut. */
const CHUNK = new RegExp(`.{1,${CHUNK_LENGTH}}[^&]*`, 'gs')

/** Replaces a text's character references. */
export function decodeText(raw: string): string {
  if (raw.length <= CHUNK_LENGTH) return decodeHTML(raw)
  return raw.replace(CHUNK, (chunk) => {
    const text = decodeHTML(chunk)
    // The decoder concatenates a piece for each reference. Reading a character makes the engine join and free them.
    codeAt(text, 0)
    return text
  })
}
