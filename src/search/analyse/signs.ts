// Tells what kind of page this is, by signs that hold on any site.
import type { CutPage } from '../markdown/passages.ts'
import type { SearchPage } from '../page.ts'

const RELEASE_PATH =
  /\/(?:change-?logs?|changes|rel(?:ease)?[-_]?notes|releases|whats-?new|release-\d[\d.-]*)(?:[/.]|$)/i
const RELEASE_TITLE = /\b(?:release notes|change ?log|what['’]s new|version history)\b|^release v?\d/i
const VERSION_HEADING = /^\W*(?:version |release |v)?\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?\W*(?:\d{4}-\d\d-\d\d\W*)?$/i
const MIN_LISTING = 1000

const SKETCH_SIZE = 32

export function isReleaseNotes({ path, title }: SearchPage, { sections }: CutPage): boolean {
  if (RELEASE_PATH.test(path) || RELEASE_TITLE.test(title)) return true
  const versions = sections.filter(({ kind, title }) => kind === 'heading' && VERSION_HEADING.test(title))
  return versions.length >= 3 && versions.length * 5 >= sections.length
}

/** Both lengths count only the text that is shown, since a link's URL can be far longer than the prose around it. */
export function isLinkList(linkTextLength: number, length: number): boolean {
  return linkTextLength > 0.6 * length
}

/** A page that is one long code block shows a source file, as documentation generators do beside the reference. */
export function isSourceListing({ markdown: { length }, blocks }: CutPage): boolean {
  return length >= MIN_LISTING && blocks.some(({ kind, start, end }) => kind === 'fence' && end - start > 0.9 * length)
}

/** A MinHash of a page's terms. Two pages share about as large a part of its bytes as they share of their terms. */
export function sketchOf(terms: readonly number[]): Uint8Array {
  const least = new Int32Array(SKETCH_SIZE).fill(0x7fffffff)
  for (const term of terms) {
    const slot = (term >>> 8) % SKETCH_SIZE
    if (term < (least[slot] as number)) least[slot] = term
  }
  const sketch = new Uint8Array(SKETCH_SIZE)
  least.forEach((term, slot) => {
    if (term !== 0x7fffffff) sketch[slot] = 1 + ((term >>> 0) % 255)
  })
  return sketch
}
