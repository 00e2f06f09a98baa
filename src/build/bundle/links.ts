// Rewrites the links and images in a page's Markdown. Text that only looks like a link, as in code, is left alone.

import { escapeDestination } from '../../markdown/escape.ts'
import { ESCAPE_OR_CODE } from '../../site/authored/links.ts'
import { linesIn, parseBlocks, unescapeText } from '../../site/authored/parser.ts'

/** Gives a link's new target, or undefined to keep only its text. */
export type Retarget = (target: string, isImage: boolean) => string | undefined

const TARGET =
  /\]\((?<target>(?:\\.|[^\s()\\]|\([^\s()]*\)){0,4000})(?<title>\s+(?:"(?:\\.|[^"\\]){0,2000}"|'[^']{0,2000}'))?\s*\)/
    .source
const AUTOLINK = /<(?<autolink>https?:\/\/[^\s<>]+)>/.source
const SYNTAX = new RegExp([ESCAPE_OR_CODE, TARGET, AUTOLINK, /!?\[|\]/.source].join('|'), 'g')

export function withRetargetedLinks(markdown: string, retarget: Retarget): string {
  const code = linesIn(parseBlocks(markdown).tokens, ['fence', 'code_block'])
  const written: string[] = []
  let paragraph: string[] = []
  for (const [number, line] of [...markdown.split('\n'), ''].entries()) {
    if (line.trim() && !code.has(number)) {
      paragraph.push(line)
      continue
    }
    if (paragraph.length > 0) written.push(retargetParagraph(paragraph.join('\n'), retarget))
    written.push(line)
    paragraph = []
  }
  return written.slice(0, -1).join('\n')
}

function retargetParagraph(paragraph: string, retarget: Retarget): string {
  const pieces: string[] = []
  /** The positions in `pieces` of the brackets that are open. */
  const open: number[] = []
  let end = 0
  for (const { 0: found, index, groups = {} } of paragraph.matchAll(SYNTAX)) {
    pieces.push(paragraph.slice(end, index))
    end = index + found.length
    const { target, title = '', autolink } = groups
    const opening = found.startsWith(']') ? open.pop() : undefined
    if (found === '[' || found === '![') open.push(pieces.length)
    if (autolink) pieces.push(autolinkText(autolink, retarget(autolink, false)))
    else if (opening === undefined || target === undefined) pieces.push(found)
    else {
      const isImage = pieces[opening] === '!['
      const wanted = retarget(unescapeText(target), isImage)
      if (wanted !== undefined) pieces.push(`](${escapeDestination(wanted)}${title})`)
      else if (isImage) {
        const hasText = pieces.slice(opening + 1).some((piece) => piece.trim())
        pieces[opening] = hasText ? '(Image: ' : '(Image'
        pieces.push(')')
      } else pieces[opening] = ''
    }
  }
  return pieces.join('') + paragraph.slice(end)
}

/** An autolink must be a whole URL, so one to a file becomes an ordinary link. */
function autolinkText(url: string, wanted: string | undefined): string {
  if (wanted === undefined) return url
  return /^https?:/.test(wanted) ? `<${wanted}>` : `[${url}](${escapeDestination(wanted)})`
}
