// The names and fields of the stored parts, which README.md in this folder describes.
import { hashOf } from '../terms/hash.ts'

export const SEARCH_FORMAT = 2

export interface SearchManifest {
  readonly format: number
  readonly pages: number
  readonly passages: number
  /** The mean number of terms in a page. */
  readonly pageLength: number
  /** The kinds of page, which the `pages` part refers to by index. */
  readonly groups: readonly PageGroup[]
  /** The terms are divided among 2 to this power parts. */
  readonly termBits: number
  /** The mean size of those parts. */
  readonly termBytes: number
  /** The terms that have a part of their own, with its size. */
  readonly commonTerms: readonly (readonly [term: number, bytes: number])[]
  /** The vocabulary is divided among 2 to this power parts. */
  readonly spellingBits: number
  /** Each part of page maps holds 2 to this power pages. */
  readonly mapBits: number
  /** The first path in each part of paths. */
  readonly firstPaths: readonly string[]
  readonly versions: readonly VersionFolder[]
}

/** A folder such as `/docs/v2/` or `/3.3/`: its version without a `v`, and the range of its pages' numbers. */
export type VersionFolder = readonly [version: string, start: number, end: number]

export interface PageGroup {
  /** The language tag, or empty if it is unknown. */
  readonly tag: string
  /** The code of the language whose rules made the terms. */
  readonly rules: string
  readonly secondary: boolean
  readonly pages: number
}

export const PATHS_PER_PART = 512
export const MAX_SHARD_BITS = 10

export const PART = {
  manifest: 'manifest',
  pages: 'pages',
  paths: (index: number): string => `paths-${index}`,
  maps: (index: number): string => `maps-${index}`,
  terms: (index: number): string => `terms-${index}`,
  commonTerm: (term: number): string => `term-${(term >>> 0).toString(16)}`,
  spellings: (index: number): string => `words-${index}`,
} as const

/** The `pages` part starts with these bytes for each page. */
export const PageField = { group: 0, length: 1, inboundLinks: 2, flags: 3, size: 4 } as const
export const PageFlag = { releaseNotes: 1, copy: 2, linkList: 4, sourceCode: 8, givesWay: 16 } as const

/** The first byte of a term's entry for a page. Its low six bits are the term's count, on the log scale. */
export const IN_TITLE = 0x40
/** The term is in the page's path or first sentence. */
export const IN_SUMMARY = 0x80

/** Where a term stands in a passage: in its text, in a heading above it, in its own title, or in a short title. */
export const Place = { text: 0, above: 1, title: 2, name: 3 } as const
/** How many of the terms that follow a term are recorded for a passage. */
export const MAX_FOLLOWERS = 3

/** Which of 2 to the power of `bits` parts holds a hash. */
export function shardOf(hash: number, bits: number): number {
  return bits === 0 ? 0 : hash >>> (32 - bits)
}

/** The vocabulary lists a word under its start and under its end, since one typo leaves one of the two whole. */
export const startKey = (folded: string): number => hashOf(folded.slice(0, 3), 1)
export const endKey = (folded: string): number => hashOf(folded.slice(-3), 2)

/** A count is stored on a log scale with four steps for each doubling, so that a small edit seldom changes it. */
export function toLogScale(count: number, max = 255): number {
  if (count <= 1) return count < 1 ? 0 : 1
  return Math.min(max, 1 + Math.round(4 * Math.log2(count)))
}

/** The count for each step of that scale. */
export const LOG_SCALE: Float64Array = Float64Array.from({ length: 256 }, (_, step) =>
  step === 0 ? 0 : 2 ** ((step - 1) / 4),
)

export function fromLogScale(step: number): number {
  return LOG_SCALE[step] as number
}

/** A density is a term's count, scaled as if its passage had the usual length. Step 6 is a density of 1. */
export function toDensityStep(density: number): number {
  return density === 0 ? 0 : Math.max(1, Math.min(15, Math.round(6 + 2.5 * Math.log2(density))))
}

export function fromDensityStep(step: number): number {
  return step === 0 ? 0 : 2 ** ((step - 6) / 2.5)
}
