// Turns authors' Markdown into Markdown that reads the same without their generator. Everything else stays as written.
import { slug } from 'github-slugger'
import type { Token } from 'markdown-it/browser'
import { webUrl } from '../../http/url.ts'
import { splitFrontMatter } from '../page/authored.ts'
import { type ResolveLink, withResolvedComment, withResolvedLinks } from './links.ts'
import { withoutMarkup } from './markup.ts'
import { linesIn, parseBlocks, unescapeText } from './parser.ts'

const NAMED_ANCHOR = /<a (?:id|name)=["']([^"'\s{}<>]+)["'] ?(?:\/>|><\/a>)/g
const HEADING_PART = /\\.|(`+).*?\1|\]\([^()]*\)|&#?\w+;|(?<![\p{L}\p{N}_])_([^\s_][^_]*)_(?![\p{L}\p{N}_])/gu

/** Tidies Markdown that has no front matter. */
export function tidyMarkdown(markdown: string, resolve: ResolveLink, isMdx = false): string {
  const plain = withoutMarkup(markdown.replace(/\r\n?/g, '\n'), isMdx)
  const { tokens, references } = parseBlocks(plain)
  const lines: (string | undefined)[] = plain.split('\n')
  for (const number of linesIn(tokens, ['reference_definition'])) {
    if (!lines[number]?.trimStart().startsWith('[^')) lines[number] = undefined
  }
  for (const number of linesIn(tokens, ['table_open'])) lines[number] = withoutPadding(lines[number] ?? '')
  for (const [at, token] of tokens.entries()) {
    if (token.type === 'heading_open' && token.level === 0) rewriteHeading(lines, token, tokens[at + 1]?.content ?? '')
  }

  const code = linesIn(tokens, ['fence', 'code_block'])
  const programs = tokens.filter(({ info }) => /^(?!md|markdown|te?xt|diff)\w/i.test(info))
  for (const number of linesIn(programs, ['fence'])) lines[number] = withResolvedComment(lines[number] ?? '', resolve)
  const written: string[] = []
  let paragraph: string[] = []
  for (const [number, line] of [...lines, ''].entries()) {
    if (line === undefined) continue
    if (line.trim() && !code.has(number)) {
      paragraph.push(line)
      continue
    }
    if (paragraph.length > 0) written.push(withResolvedLinks(paragraph.join('\n'), references, resolve))
    paragraph = []
    if (code.has(number) || written.at(-1)) written.push(line)
  }
  return written.join('\n')
}

/** Tidies the Markdown of the page at `url`. Its front matter stays as it is. */
export function tidyAuthored(source: string, url: string): string {
  const { frontMatter, body } = splitFrontMatter(source)
  const resolve: ResolveLink = (target) => (target.startsWith('#') ? target : (webUrl(target, url)?.href ?? target))
  return `${frontMatter}${frontMatter && '\n'}${tidyMarkdown(body, resolve)}`
}

/** Formatters pad a table's cells to one width, which can double its tokens. */
function withoutPadding(row: string): string {
  const squeezed = row.replace(/(?<=\S) {2,}(?=\|)/g, ' ')
  return /^[\s|:-]+$/.test(row) ? squeezed.replace(/-{4,}/g, '---') : squeezed
}

/** Writes a heading on one line. An `<a id>` in it, or on the line before or after it, becomes its `{#id}`. */
function rewriteHeading(lines: (string | undefined)[], { map, tag }: Token, content: string): void {
  const [start = 0, end = 0] = map ?? []
  const ids: string[] = []
  const withoutAnchors = (text: string): string =>
    text.replace(NAMED_ANCHOR, (_, id: string) => {
      ids.push(id)
      return ''
    })
  const title = withoutAnchors(content).replace(HEADING_PART, plainPart).replace(/\s+/g, ' ').trim()
  for (const number of [end, start - 1, ...(lines[start - 1] ? [] : [start - 2])]) {
    const line = lines[number]
    if (line && line.replace(NAMED_ANCHOR, '').trim() === '') lines[number] = withoutAnchors(line)
  }
  const id = title.endsWith('}') ? undefined : ids.find((each) => each !== slug(title))
  lines.fill(undefined, start, end)
  lines[start] = `${'#'.repeat(Number(tag[1]))} ${title}${id ? ` {#${id}}` : ''}`
}

/** A heading's slug is made from the text that it shows: `Q&amp;A` gives `qa`, and `_fast_` gives `fast`. */
function plainPart(part: string, _ticks?: string, emphasised?: string): string {
  if (emphasised) return `*${emphasised}*`
  return part.startsWith('&') ? unescapeText(part).replace(/[<*_`[\]\\]/, '\\$&') : part
}
