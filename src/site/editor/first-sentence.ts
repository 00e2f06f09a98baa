// Finds the sentences that can describe a page which states no description.
import { oneLine } from '../../markdown/html/search.ts'
import { clip } from '../text.ts'

/** Only this much of a page is read. A page without prose by then is a list or a table. */
const MAX_READ = 20_000
const MAX_PARAGRAPH = 3000
/** "Welcome!" describes nothing without the sentence after it. */
const MIN_SENTENCE = 30
const MAX_SENTENCE = 300
/** Two paragraphs are read, in case the first is a notice that many pages open with. */
const MAX_OPENINGS = 2

const FENCED_CODE = /^ {0,3}(`{3,}|~{3,})[\s\S]*?(?:^ {0,3}\1[`~]*[ \t]*$|$(?![\s\S]))/gm
const HEADING_LINE = /^#{1,6} .*$|^.+\n(?:={2,}|-{2,})[ \t]*$/gm
const EMPTY_LINES = /\n(?:[ \t]*\n)+/
/** What follows a question, a linked heading or a member's signature is about that, and not about the page. */
const OTHER_SUBJECT =
  /^#{2,6} (?:.*[?.]|\[.*\]\([^#]*\)|`[^`]*\)`)$|^- `[^`]*\)`$|^#{2,6} (?:Method|Field|Constructor|Nested Class|Enum Constant) Summary$|^#{2,6} (?!.*(?:Description|Synopsis)).*\n\n`[^`\n]*`(?: \(\[.*)?$/m
/** A reference page may open with a table of facts that has no header, and starts with its description. */
const DESCRIPTION_ROW = /^\| \| \|\n.*\n\| \[?\**(?:Description|Purpose|Summary)\b[^|\n]*\| ([^|\n]{20,}) \|$/m
/** A paragraph that is a signature, perhaps with its links. */
const SIGNATURE = /^`[^`]*`(?: \(\[.*\))?$/
/** The answer to a question that is a page's very first line is its introduction. */
const OPENING_QUESTION = /^#{2,6} What is .{1,40}\?\n/i
const OTHER_BLOCK = /^(?:\s|[>|<]|[-*+] |\d{1,9}[.)] |\[[^\]]*\]:|\$\$|:::|!!!|(?:import|export) |[-=*_]{3})/
const IMAGE = /!\[(?:\\.|[^[\]\\])*\]\((?:\\.|[^()\\]|\([^()]*\))*\)/g
const LINK = /\[((?:\\.|`[^`]*`|[^[\]\\`])*)\]\((?:\\.|[^()\\]|\([^()]*\))*\)/g
const READ_ON = / \[(?:Read )?more(?:\.\.\.|…)?\]\([^()]*\)$/i
const CITATION = / ?\[\\\[\w{1,20}\\\]\]\([^()]*\)/g
const MARKUP =
  /\\([!-/:-@[-`{-~])|(`+) ?(.+?) ?\2|<(https?:[^<>\s]*)>|<\/?[a-z][^<>]*>|\[\^\w+\]|\*+|~~|\b_+(?=\S)|(?<=\S)_+\b/g
/** What stands above a page's introduction without being part of it. */
const PREAMBLE =
  /^(?:(?:new|added|changed|deprecated) (?:in|since) |(?:source code|availability|authors?|date|release)\s*:|(?:last )?updated|see also |otherwise, |posted |copyright (?:©|\(c\)|\d)|permission is (?:hereby )?granted |\(diagram|\w+ diagram for |(?:used by|references|available languages)\s*:|published |this page (?:is rendered|redirects))/i
const SENTENCE_END =
  /[.!?](?<!\b(?:e\.g|i\.e|vs|cf|Mrs?|Dr|St|\p{Lu}\p{Ll}{1,20} \p{Lu}).)["'”’)]?(?= \P{Ll}|$)|[。！？]/gu

/** Inline Markdown as the text that it shows. */
export function proseOf(markdown: string): string {
  return oneLine(markdown)
    .replace(IMAGE, '')
    .replace(CITATION, '')
    .replace(LINK, '$1')
    .replace(
      MARKUP,
      (_, escaped?: string, _ticks?: string, code?: string, url?: string) => escaped ?? code ?? url ?? '',
    )
    .trim()
}

/** The first sentence of each of a page's first paragraphs, as plain text. */
export function firstSentences(markdown: string): string[] {
  const sentences: string[] = []
  const start = markdown
    .slice(0, MAX_READ)
    .replace(/\r\n?/g, '\n')
    .replace(FENCED_CODE, '')
    .replace(OPENING_QUESTION, '')
  const [introduction = ''] = start.split(OTHER_SUBJECT, 1)
  const stated = DESCRIPTION_ROW.exec(introduction.slice(0, MAX_PARAGRAPH).split('\n## ', 1)[0] as string)?.[1]
  if (stated) sentences.push(clip(proseOf(stated), MAX_SENTENCE))
  for (const paragraph of paragraphsOf(introduction)) {
    if (OTHER_BLOCK.test(paragraph) || SIGNATURE.test(paragraph) || isMostlyLinks(paragraph)) continue
    // A link that was cut off would show its URL.
    const text = proseOf(paragraph.replace(READ_ON, '')).replace(/\]\(\S*$/, '')
    const sentence = PREAMBLE.test(text) ? undefined : openingOf(text)
    if (sentence) sentences.push(clip(sentence, MAX_SENTENCE))
    if (sentences.length === MAX_OPENINGS) break
  }
  return sentences
}

/** The blocks of a text, without its headings. Most pages need only the first few. */
function* paragraphsOf(markdown: string): Generator<string> {
  for (const block of markdown.split(EMPTY_LINES)) {
    for (const piece of block.replace(HEADING_LINE, '').split(EMPTY_LINES))
      yield piece.replace(/^\n+/, '').slice(0, MAX_PARAGRAPH)
  }
}

function isMostlyLinks(paragraph: string): boolean {
  const withoutLinks = paragraph.replace(LINK, '')
  return withoutLinks !== paragraph && proseOf(withoutLinks).length < proseOf(paragraph).length / 4
}

function openingOf(text: string): string | undefined {
  let hasEnd = false
  for (SENTENCE_END.lastIndex = 0; SENTENCE_END.test(text); hasEnd = true)
    if (SENTENCE_END.lastIndex >= MIN_SENTENCE) return text.slice(0, SENTENCE_END.lastIndex)
  if (text.endsWith(':')) return text.length > 50 ? `${text.slice(0, -1)}.` : undefined
  return hasEnd || text.length > 80 ? text : undefined
}
