// Finds the ids that authored Markdown sets with HTML, as in `<a id="install"></a>`.
import type { SearchAnchor } from '../page.ts'
import { MAX_TITLE_SOURCE } from './headings.ts'
import type { ParsedMarkdown } from './parser.ts'

const HTML_ANCHOR = /<(?:a|span|div)\s[^<>]*?\b(?:id|name)=["']?([^\s"'<>]+)/g
const ONLY_TAGS = /^(?:\s*<[^<>]*>)*\s*$/

/** An anchor on a line of its own names what comes next. */
export function htmlAnchorsOf({ markdown, blocks }: ParsedMarkdown): SearchAnchor[] {
  if (!markdown.includes('id=') && !markdown.includes('name=')) return []
  const anchors: SearchAnchor[] = []
  let waiting: string[] = []
  const placeAt = (start: number): void => {
    for (const id of waiting) anchors.push({ id, kind: 'block', start })
    waiting = []
  }
  for (const { kind, start, end } of blocks) {
    if (kind === 'fence' || kind === 'code') placeAt(start)
    else if (kind !== 'comment' && (waiting.length > 0 || markdown.slice(start, end).includes('<'))) {
      for (const { 0: whole, index } of markdown.slice(start, end).matchAll(/.+/g)) {
        const line = whole.slice(0, MAX_TITLE_SOURCE)
        for (const [, id = ''] of line.replace(/`[^`]*`|\\</g, '').matchAll(HTML_ANCHOR)) waiting.push(id)
        if (!ONLY_TAGS.test(line)) placeAt(start + index)
      }
    }
  }
  return anchors
}
