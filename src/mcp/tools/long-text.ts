import { type FenceLines, fenceLinesAt } from '../../search/markdown/fence.ts'
import { type Block, parseMarkdown } from '../../search/markdown/parser.ts'

export interface Piece {
  readonly text: string
  /** Where the next piece starts; undefined for the last. */
  readonly next?: number
}

/**
 * About `length` characters of Markdown from `offset` on. It ends between blocks where it can, else between lines.
 * A code block that is cut is closed, and opened again in the next piece.
 */
export function pieceOf(markdown: string, offset: number, length: number): Piece {
  if (offset === 0 && markdown.length <= length) return { text: markdown }
  const { blocks } = parseMarkdown(markdown)
  const fenceAround = (at: number): FenceLines | undefined => {
    const fence = blocks.find(({ kind, start, end }) => kind === 'fence' && start < at && at < end)
    return fence && markdown.lastIndexOf('\n', at - 1) >= fence.start ? fenceLinesAt(markdown, fence.start) : undefined
  }
  const end = markdown.length - offset <= length ? markdown.length : endOf(markdown, blocks, offset, length)
  const [before, after] = [offset, end].map(fenceAround)
  const text = (before ? `${before.opening}\n` : '') + markdown.slice(offset, end)
  if (end === markdown.length) return { text }
  return { text: text.replace(/\n+$/, '') + (after ? `\n${after.closing}` : ''), next: end }
}

function endOf(markdown: string, blocks: readonly Block[], offset: number, length: number): number {
  const limit = offset + length
  const isInReach = (at: number): boolean => at > offset + length / 2 && at <= limit
  const followsEmptyLine = (at: number): boolean => /\n\r?\n$/.test(markdown.slice(at - 3, at))
  const block = blocks.findLast(({ start }) => isInReach(start) && followsEmptyLine(start))
  const line = markdown.lastIndexOf('\n', limit - 1) + 1
  if (block || isInReach(line)) return block?.start ?? line
  // Never split a surrogate pair.
  return (markdown.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit
}
