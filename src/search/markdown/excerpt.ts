// Writes a passage as Markdown that stands alone and spends few tokens.
import { fenceLinesAt } from './fence.ts'
import { LINK } from './link-pattern.ts'
import type { MappedBlock, MappedPassage, PageMap } from './page-map.ts'
import { firstEndingAfter } from './passages.ts'

const MAX_EXCERPT = 2000
/** A passage with less text only introduces the rest of its section, so some of that is shown too. */
const SHORT = 200
const MAX_OPENING = 300
const MAX_TABLE_HEAD = 400
const CUT = '…'
const MAX_TEXT = MAX_EXCERPT - CUT.length - 2
const CODE_OR_LINK = new RegExp(`\\\\.|(?<!\`)(\`+)(?!\`).*?(?<!\`)\\1(?!\`)|${LINK.source}`, 'g')

/** The passage at `index`, with the offset at which the text shown ends. */
export function excerptOf(markdown: string, map: PageMap, index: number): { text: string; end: number } {
  const passage = map.passages[index] as MappedPassage
  const sectionEnd = map.sections[passage.section]?.end ?? markdown.length
  const write = (end: number): string => writeRange(markdown, map.blocks, passage.start, end)
  let { end } = passage
  let text = write(end)
  for (let next = index + 1; text.length < SHORT && end < sectionEnd && next < map.passages.length; next++) {
    const further = (map.passages[next] as MappedPassage).end
    const longer = further <= sectionEnd ? write(further) : ''
    if (!longer || longer.length > MAX_TEXT) break
    ;[text, end] = [longer, further]
  }
  // The repeated head of a table or of a code block can make it too long.
  while (text.length > MAX_TEXT) {
    end = passage.start + Math.floor((end - passage.start) * 0.9)
    if (/[\uDC00-\uDFFF]/.test(markdown.charAt(end))) end--
    text = write(end)
  }
  const goesOn = /\S/.test(markdown.slice(end, Math.min(sectionEnd, end + 100)))
  return { text: goesOn ? `${text}\n\n${CUT}` : text, end }
}

/** The start of an excerpt, up to its first code block at most. It is enough to tell what the passage is about. */
export function openingOf(excerpt: string): string {
  const fence = excerpt.search(/^.*(?:```|~~~)/m)
  const prose = fence < 0 ? excerpt : excerpt.slice(0, fence)
  if (fence < 0 && prose.length <= MAX_OPENING) return prose
  const start =
    prose.length <= MAX_OPENING ? prose : prose.slice(0, MAX_OPENING).replace(/\s\S{0,60}$|[\uD800-\uDBFF]$/, '')
  return `${start.trimEnd()}\n\n${CUT}`.trimStart()
}

/** Code stays as it is, comments go, and links are shortened. A block that the range cuts is made whole again. */
export function writeRange(markdown: string, blocks: readonly MappedBlock[], start: number, end: number): string {
  let text = ''
  let at = start
  for (let index = firstEndingAfter(blocks, start); (blocks[index]?.start ?? end) < end; index++) {
    const block = blocks[index] as MappedBlock
    const [from, to] = [Math.max(start, block.start), Math.min(end, block.end)]
    text += withShortLinks(markdown.slice(at, from))
    if (block.kind === 'fence') text += fenceBetween(markdown, block, from, to)
    else if (block.kind === 'code') text += markdown.slice(from, to)
    else if (block.kind === 'table') text += withShortLinks(tableHead(markdown, block, from) + markdown.slice(from, to))
    else text = text.replace(/\n\n$/, '\n')
    at = to
  }
  const lines = (text + withShortLinks(markdown.slice(at, end))).split('\n').map((line) => line.trimEnd())
  return withoutIndent(lines.slice(lines.findIndex(Boolean)))
    .join('\n')
    .trimEnd()
}

function fenceBetween(markdown: string, block: MappedBlock, from: number, to: number): string {
  const code = markdown.slice(from, to)
  const { opening, indent, closing } = fenceLinesAt(markdown, block.start)
  const before = from > block.start ? `${opening}\n${indent}${CUT}\n` : ''
  return before + (to < block.end ? `${code.replace(/\n$/, '')}\n${indent}${CUT}\n${closing}` : code)
}

/** The first two lines of a table, for a range that starts after them. */
function tableHead(markdown: string, table: MappedBlock, from: number): string {
  return /^.*\n.*\n/.exec(markdown.slice(table.start, Math.min(from, table.start + MAX_TABLE_HEAD)))?.[0] ?? ''
}

function withShortLinks(text: string): string {
  return text.includes('](') ? text.split('\n').map(shortenLinks).join('\n') : text
}

/** Each line loses the indentation of the least indented line so far, so that none reads as indented code. */
function withoutIndent(lines: readonly string[]): string[] {
  let width = Number.POSITIVE_INFINITY
  return lines.map((line) => {
    if (line) width = Math.min(width, line.search(/[^ ]/))
    return line.slice(width)
  })
}

/** Drops links' titles, and the targets that an agent does not need: those within the page, and those of names. */
function shortenLinks(line: string): string {
  if (!line.includes('](')) return line
  return line.replace(CODE_OR_LINK, (whole, _ticks?: string, text?: string, destination = '', offset = 0) => {
    if (text === undefined) return whole
    const target = destination.replace(/ +"(?:\\.|[^"\\])*"$/, '')
    const isName = /^\/(?!\/)/.test(target) && /^\**`.*`\**$/.test(text)
    if (isName || /^(?:#|data:)/.test(target)) {
      // Two code spans that touch would read as one.
      const [before, after] = [
        line.charAt(offset - 1) + text.charAt(0),
        text.slice(-1) + line.charAt(offset + whole.length),
      ]
      return `${before === '``' ? ' ' : ''}${text}${after === '``' ? ' ' : ''}`
    }
    return `${whole.startsWith('!') ? '!' : ''}[${text}](${target})`
  })
}
