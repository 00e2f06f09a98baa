// Cuts a page into the passages that are scored and shown.
import { firstIndex } from '../bisect.ts'
import type { SearchPage } from '../page.ts'
import { type Block, type ParsedMarkdown, parseMarkdown } from './parser.ts'
import { type Section, sectionsOf } from './sections.ts'

/** A piece of a page that is scored as one. It never crosses the end of a section. */
export interface Passage {
  readonly start: number
  readonly end: number
  /** The headings and definitions that hold it, outermost first. */
  readonly within: readonly Section[]
}

/** The offsets refer to `markdown`, which has no byte order mark and only LF line ends. */
export interface CutPage extends ParsedMarkdown {
  readonly sections: readonly Section[]
  readonly passages: readonly Passage[]
}

/** A passage ends at the last break between blocks before this many characters. */
const USUAL_LENGTH = 1500
/** It may grow to this length to keep a block whole. */
const MAX_LENGTH = 1900
/** Less than this is a heading or an introduction, which stays with what follows. */
const MIN_LENGTH = 300
const MAX_DEPTH = 12
/** A page's later passages are not indexed. */
export const MAX_PASSAGES = 2 ** 16

export function cutPage(page: Pick<SearchPage, 'markdown' | 'anchors'>): CutPage {
  const { markdown, anchors } = withPlainLineEnds(page)
  const parsed = parseMarkdown(markdown)
  // A block starts no passage, so its title is never shown.
  const sections = sectionsOf(parsed, anchors, true)
  const comments = parsed.blocks.filter(({ kind }) => kind === 'comment')
  const passages: Passage[] = []
  const open: Section[] = []
  let position = 0
  const cutUpTo = (limit: number): void => {
    const within = open.slice(-MAX_DEPTH)
    while (position < limit && passages.length < MAX_PASSAGES) {
      const start = position
      position = passageEnd(parsed, start, limit)
      const hasText = rangesOutside(comments, start, position).some((range) =>
        /[^\s>]/.test(markdown.slice(range.start, range.end)),
      )
      if (hasText) passages.push({ start, end: position, within })
    }
  }
  const advanceTo = (offset: number): void => {
    for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
      cutUpTo(last.end)
      open.pop()
    }
    cutUpTo(offset)
  }
  for (const section of sections) {
    if (section.kind === 'block') continue
    advanceTo(section.start)
    open.push(section)
  }
  advanceTo(markdown.length)
  return { sections, passages, ...parsed }
}

type Range = Pick<Block, 'start' | 'end'>

/** The index of the first of these ordered ranges that ends after an offset. */
export function firstEndingAfter(ranges: readonly Range[], offset: number): number {
  return firstIndex(ranges.length, (index) => (ranges[index] as Range).end > offset)
}

/** What is left from `start` to `end` without the `skipped` ranges. */
export function rangesOutside(skipped: readonly Range[], start: number, end: number): Range[] {
  const left: Range[] = []
  let from = start
  for (let index = firstEndingAfter(skipped, start); from < end; index++) {
    const next = skipped[index]
    const to = Math.min(next?.start ?? end, end)
    if (to > from) left.push({ start: from, end: to })
    from = next?.end ?? end
  }
  return left
}

/** The best place to stop: between blocks, else between lines of prose, of code, sentences or words. */
function passageEnd({ markdown, blocks }: ParsedMarkdown, start: number, limit: number): number {
  if (limit - start <= MAX_LENGTH) return limit
  const text = markdown.slice(start, start + MAX_LENGTH)
  let betweenBlocks = 0
  let inProse = 0
  let inCode = 0
  let index = firstEndingAfter(blocks, start)
  for (let at = text.indexOf('\n', MIN_LENGTH) + 1; at > 0; at = text.indexOf('\n', at) + 1) {
    if (betweenBlocks && at > USUAL_LENGTH) break
    const offset = start + at
    while ((blocks[index]?.end ?? Number.POSITIVE_INFINITY) <= offset) index++
    const block = blocks[index]
    if (!block || block.start > offset) continue
    const isCode = block.kind === 'fence' || block.kind === 'code'
    // A line that ends in a colon stays with the code that it introduces.
    const isIntroduced = isCode && text.endsWith(':\n\n', at)
    if (block.start < offset && isCode) inCode = offset
    else if (block.start === offset && text.endsWith('\n\n', at) && !isIntroduced) betweenBlocks = offset
    else inProse = offset
  }
  return betweenBlocks || inProse || inCode || start + breakInLine(text.slice(0, USUAL_LENGTH))
}

function breakInLine(text: string): number {
  const sentence = Math.max(text.lastIndexOf('. ') + 2, text.lastIndexOf('。') + 1)
  const cut = sentence > MIN_LENGTH ? sentence : text.lastIndexOf(' ') + 1
  return cut > MIN_LENGTH ? cut : text.replace(/[\uD800-\uDBFF]$/, '').length
}

/** The same page without a byte order mark and with LF line ends, so that how it was saved changes no result. */
export function withPlainLineEnds(
  page: Pick<SearchPage, 'markdown' | 'anchors'>,
): Pick<SearchPage, 'markdown' | 'anchors'> {
  if (!page.markdown.includes('\r') && !page.markdown.startsWith('\uFEFF')) return page
  const removed: number[] = []
  const markdown = page.markdown.replace(/^\uFEFF|\r(?=\n)/g, (_, offset: number) => {
    removed.push(offset)
    return ''
  })
  const moved = (offset: number): number =>
    offset - firstIndex(removed.length, (index) => (removed[index] as number) >= offset)
  const anchors = page.anchors.map((each) => ({ ...each, start: moved(each.start), end: each.end && moved(each.end) }))
  return { markdown: markdown.replaceAll('\r', '\n'), anchors }
}
