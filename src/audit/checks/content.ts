import { convertPage } from '../../markdown/page.ts'
import { clip } from '../../site/text.ts'
import { agentMarkdowns, type VisitedPage } from '../page.ts'
import type { Finding } from '../rules.ts'
import { absentWords, type TextBlock, textBlocksOf } from '../text-blocks.ts'

/** Markdown may drop fewer words than this without a fault, which allows for a date or "Was this page helpful?". */
const MIN_LOST_WORDS = 12
const LOST_SHARE = 0.1
/** Losing this many consecutive words is a fault, however long the page is. */
const LOST_STRETCH_WORDS = 40
/** Only the start of a very long page is compared, which bounds the time and memory used. */
const MAX_CHARACTERS = 1_000_000

const sizeOf = (blocks: readonly TextBlock[]): number => blocks.reduce((sum, { words }) => sum + words.length, 0)

/** The page's blocks, without those that change from one request to the next, such as a quote of the day. */
function stableBlocks({ url, html, afterAgent }: VisitedPage): TextBlock[] {
  if (html?.content.isShell) return []
  const blocks = textBlocksOf(html?.content.markdown.slice(0, MAX_CHARACTERS) ?? '')
  if (afterAgent.format !== 'html' || afterAgent.text === html?.reply.text) return blocks
  const again = textBlocksOf(convertPage(afterAgent.text, { url: url.href }).markdown.slice(0, MAX_CHARACTERS))
  const keys = new Set(again.map(({ key }) => key))
  return blocks.filter(({ key }) => keys.has(key))
}

/** Drops menus and template text, meaning blocks at the start or end of a page that other pages have too. */
function ownBlocks(
  blocks: readonly TextBlock[],
  isShared: (key: string) => boolean,
  hasLandmark: boolean,
): TextBlock[] {
  const text = blocks.filter(({ kind }) => kind !== 'links')
  // On a table of contents, the links are the content.
  const unique = blocks.filter(({ key }) => !isShared(key))
  if (hasLandmark && sizeOf(unique.filter(({ kind }) => kind === 'links')) > sizeOf(text)) return unique
  const isOwn = ({ kind, key }: TextBlock): boolean => kind === 'code' || !isShared(key)
  const inner = text.slice(text.findIndex(isOwn), text.findLastIndex(isOwn) + 1)
  if (inner.every(({ kind }) => kind === 'heading')) return text
  // If the page marks its main content and over a third of that looks like template text, keep all of it.
  return hasLandmark && sizeOf(inner) < (sizeOf(text) * 2) / 3 ? text : inner
}

/** Describes what the Markdown lacks, for the report. Returns undefined if too little is missing to matter. */
export function describeLoss(blocks: readonly TextBlock[], markdown: string): string | undefined {
  const absent = absentWords(blocks, markdown.slice(0, 2 * MAX_CHARACTERS))
  let stretch = 0
  let longestStretch = 0
  let code: string | undefined
  for (const [at, { kind, text, words }] of blocks.entries()) {
    const lost = absent[at]?.length ?? 0
    const gone = lost > 0.8 * words.length
    // A block of one or two words often matches by chance, so it does not end a stretch of missing text.
    stretch = gone ? stretch + lost : words.length < 3 ? stretch : 0
    longestStretch = Math.max(longestStretch, stretch, lost)
    if (gone && kind === 'code') code ??= text
  }
  const lost = absent.reduce((sum, words) => sum + words.length, 0)
  const total = sizeOf(blocks)
  const much = lost > total / 2 || (lost >= MIN_LOST_WORDS && lost >= LOST_SHARE * total)
  if (!much && !code && longestStretch < LOST_STRETCH_WORDS) return undefined
  const most = absent.reduce((longest, words) => (words.length > longest.length ? words : longest))
  return `${lost} of ${total} words, such as ${code ? 'the code ' : ''}"${clip(code ?? most.slice(0, 40).join(' '), 60)}"`
}

/** Checks that the Markdown says all that the HTML says. It needs every page, to tell the template from the content. */
export function checkContent(pages: readonly VisitedPage[]): Finding[] {
  const stable = pages.map(stableBlocks)
  const pagesWith = new Map<string, number>()
  for (const { key } of stable.flat()) pagesWith.set(key, (pagesWith.get(key) ?? 0) + 1)
  return pages.flatMap((page, at) => {
    const hasLandmark = /<(?:main|article)[\s>]|\srole=["']?main\b/i.test(page.html?.reply.text ?? '')
    const blocks = ownBlocks(stable[at] ?? [], (key) => (pagesWith.get(key) ?? 0) > 1, hasLandmark)
    for (const markdown of agentMarkdowns(page)) {
      const detail = describeLoss(blocks, markdown)
      if (detail) return { code: 'content-missing', url: page.url, detail }
    }
    return []
  })
}
