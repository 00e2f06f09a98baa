import MarkdownIt, { type Env, type Token } from 'markdown-it/browser'

/** Finds blocks only. HTML counts as text, so that the Markdown inside it is found too. */
const blockParser = new MarkdownIt({ html: false }).disable(['inline', 'text_join', 'strip_references'], true)
blockParser.normalizeLink = (url: string): string => url

/** Inside HTML, indentation is layout and never code. */
const htmlRenderer = new MarkdownIt({ html: true }).disable('code')

export interface ParsedBlocks {
  readonly tokens: readonly Token[]
  /** The targets of the link reference definitions, by `referenceKey`. */
  readonly references: NonNullable<Env['references']>
}

export function parseBlocks(markdown: string): ParsedBlocks {
  const env: Env = {}
  return { tokens: blockParser.parse(markdown, env), references: env.references ?? {} }
}

/** The numbers of the lines that the tokens of these types cover, counted from 0. */
export function linesIn(tokens: readonly Token[], types: readonly string[]): Set<number> {
  const lines = new Set<number>()
  for (const { type, map } of tokens) {
    if (map && types.includes(type)) for (let line = map[0]; line < map[1]; line++) lines.add(line)
  }
  return lines
}

export const renderHtml = (markdown: string): string => htmlRenderer.render(markdown)

export const referenceKey = (label: string): string => blockParser.utils.normalizeReference(label)

/** Text with its backslash escapes and character references decoded. */
export const unescapeText = (text: string): string => blockParser.utils.unescapeAll(text)
