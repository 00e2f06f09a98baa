import { codeAt } from './code-at.ts'

const FNV_BASIS = 0x811c9dc5 | 0

/** The number that stands for a term: FNV-1a over UTF-16 code units, then mixed, as a signed 32-bit integer. */
export function hashOf(text: string, seed: number = FNV_BASIS): number {
  let hash = seed
  for (let index = 0, { length } = text; index < length; index++)
    hash = Math.imul(hash ^ codeAt(text, index), 0x01000193)
  return mix(hash)
}

/** MurmurHash3's last step, after which every bit depends on every other. */
export function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35)
  return second ^ (second >>> 16)
}

/** Copies a slice of a text. Engines keep a whole page in memory for as long as one long slice of it is in use. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1)
}
