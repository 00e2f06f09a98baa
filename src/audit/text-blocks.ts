// Compares texts by their words alone, so that any converter's or author's style of Markdown is as good as ours.
import { decodeHTML } from 'entities/decode'

/** A paragraph, heading, list item, table row or code block of a page. */
export interface TextBlock {
  readonly kind: 'prose' | 'heading' | 'code' | 'links'
  readonly text: string
  /** The words in their original case, without Markdown syntax. */
  readonly words: readonly string[]
  /** Equal for blocks with the same words. */
  readonly key: string
}

/** Words are matched in runs of this many: single words recur all over a page, and long runs break at every link. */
const RUN = 3

// Chinese, Japanese and Thai have no spaces, so each of their characters counts as a word.
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,100}`, 'gu')
const DESTINATION = /\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)/g
const TAG = /<\/?[a-z][^<>]{0,500}>/gi
const IMAGE = /!\[[^[\]]{0,1000}\]/g
const LINK_TEXT = /\[[^[\]]{0,1000}\]/g
const PAGER_LINK = /\[\W{0,4}(?:prev|previous|next|up|home)\W{0,4}\]/i
/** Our converter notes what it left out in a line of italics. That line is not part of the page's text. */
const NOTICE = /^[\s>]*\*[^*]{1,200}\*$/
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})([^`]*)$/

export const comparableWordsOf = (text: string): string[] => decodeHTML(text).normalize('NFKC').match(WORD) ?? []
const withoutDestinations = (markdown: string): string => markdown.replace(DESTINATION, '] ')

function textBlock(kind: TextBlock['kind'], text: string): TextBlock {
  const words = comparableWordsOf(text)
  return { kind, text, words, key: words.join(' ').toLowerCase() }
}

function readLine(line: string): TextBlock {
  const text = withoutDestinations(line)
    .replace(IMAGE, ' ')
    .replace(TAG, ' ')
    .replace(/^[\s>]*\d+[.)] /, '')
  if (/^#{1,6} /.test(line)) return textBlock('heading', text)
  const prose = textBlock('prose', text)
  const unlinked = comparableWordsOf(text.replace(LINK_TEXT, ' ')).length
  const isMenu = unlinked * 3 <= prose.words.length || (line.startsWith('|') && PAGER_LINK.test(text))
  return isMenu ? { ...prose, kind: 'links' } : prose
}

/** The distinct blocks of Markdown from our own converter, which writes a paragraph on one line. */
export function textBlocksOf(markdown: string): TextBlock[] {
  const blocks: TextBlock[] = []
  let code: { fence: string; lines: string[] } | undefined
  for (const line of markdown.split('\n')) {
    const [, fence, info] = FENCE.exec(line.slice(0, 500)) ?? []
    if (!code) {
      if (fence) code = { fence, lines: [] }
      else if (!NOTICE.test(line)) blocks.push(readLine(line))
    } else if (fence?.startsWith(code.fence) && !info) {
      blocks.push(textBlock('code', withoutDestinations(code.lines.join('\n'))))
      code = undefined
    } else code.lines.push(line)
  }
  return [...new Map(blocks.map((each) => [each.key, each])).values()].filter(({ key }) => key)
}

function countRuns(text: string): Map<string, number> {
  const words = comparableWordsOf(text).map((word) => word.toLowerCase())
  const counts = new Map(words.map((word) => [word, 1]))
  for (let at = 0; at + RUN <= words.length; at++) {
    const run = words.slice(at, at + RUN).join(' ')
    counts.set(run, (counts.get(run) ?? 0) + 1)
  }
  return counts
}

/** For each block, the words that the Markdown does not have. */
export function absentWords(blocks: readonly TextBlock[], markdown: string): string[][] {
  const text = withoutDestinations(markdown)
  // Count once with tags kept (for code and MDX attributes) and once without (for tables that stay HTML).
  const unmatched = countRuns(text.replace(IMAGE, ' ').replace(TAG, ' '))
  for (const [run, count] of countRuns(text)) if (count > (unmatched.get(run) ?? 0)) unmatched.set(run, count)
  return blocks.map(({ words, key }) => {
    const lower = key.split(' ')
    if (words.length < RUN) return lower.some((word) => unmatched.has(word)) ? [] : [...words]
    const found = words.map(() => false)
    for (let at = 0; at + RUN <= words.length; at++) {
      // Each run matches once, or the first rows of a repetitive table would match all the others too.
      const run = lower.slice(at, at + RUN).join(' ')
      const left = unmatched.get(run) ?? 0
      if (left === 0) continue
      unmatched.set(run, left - 1)
      found.fill(true, at, at + RUN)
    }
    // One or two missing words between found ones are only a difference in notation, such as a footnote marker.
    const isGap = (at: number): boolean => at >= 0 && found.slice(at, at + RUN).filter((each) => !each).length === RUN
    return words.filter((_, at) => !found[at] && (isGap(at) || isGap(at - 1) || isGap(at - 2)))
  })
}
