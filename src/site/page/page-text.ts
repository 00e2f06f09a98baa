// A page's Markdown without the site's origin, so that one index serves every address of the site.
import type { Anchor } from '../../markdown/page.ts'
import { firstIndex } from '../../search/bisect.ts'

/** Stands for the site's origin while a page is converted. Links are resolved against it, and then it is taken out. */
export const UNKNOWN_ORIGIN = 'https://origin.agentlane.invalid'

export interface AnchoredMarkdown {
  readonly markdown: string
  readonly anchors: readonly Anchor[]
}

export interface PageText extends AnchoredMarkdown {
  /** The offsets at which the origin stood, in order. Text that only looks like a link, as in code, has none. */
  readonly origins: readonly number[]
}

/** A page's text, wherever it is kept. */
export interface KeptText {
  readonly size: number
  /** A `PageText` as JSON. */
  read(): Promise<Uint8Array>
}

export function withoutOrigin({ markdown, anchors }: AnchoredMarkdown): PageText {
  const pieces = markdown.split(UNKNOWN_ORIGIN)
  const origins: number[] = []
  const places: number[] = []
  for (let count = 0, offset = 0; count < pieces.length - 1; count++) {
    offset += (pieces[count] as string).length
    origins.push(offset)
    places.push(offset + count * UNKNOWN_ORIGIN.length)
  }
  return { markdown: pieces.join(''), anchors: shifted(anchors, places, -UNKNOWN_ORIGIN.length), origins }
}

export function withOrigin({ markdown, anchors, origins }: PageText, origin: string): AnchoredMarkdown {
  const pieces = [0, ...origins].map((start, at) => markdown.slice(start, origins[at]))
  return { markdown: pieces.join(origin), anchors: shifted(anchors, origins, origin.length) }
}

/** Moves each offset by `distance` for each of the sorted `places` before it. */
function shifted(anchors: readonly Anchor[], places: readonly number[], distance: number): Anchor[] {
  // A plain product can be -0, after which the engine keeps every offset as a float, and indexing takes longer.
  const move = (offset: number): number =>
    offset +
    Math.imul(
      distance,
      firstIndex(places.length, (at) => (places[at] as number) >= offset),
    )
  return anchors.map(({ id, kind, start, end }) =>
    end === undefined ? { id, kind, start: move(start) } : { id, kind, start: move(start), end: move(end) },
  )
}

/** Encodes a value as JSON in UTF-8, which takes half the memory of most strings and can be stored as it is. */
export const encodeJson = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value))

export const decodeJson = <Value>(bytes: Uint8Array): Value => JSON.parse(new TextDecoder().decode(bytes))
