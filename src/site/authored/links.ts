import { escapeDestination } from '../../markdown/escape.ts'
import { type ParsedBlocks, referenceKey, unescapeText } from './parser.ts'

/** Gives the URL to write for a link's target as the file spells it. */
export type ResolveLink = (target: string) => string

/** A backslash escape or a code span. Neither can hold a link. It captures one group, so it must come first. */
export const ESCAPE_OR_CODE = /\\.|(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/.source
const INLINE_TARGET =
  /\]\(\s*(?:<(?<quoted>[^<>\n]*)>|(?<bare>(?:\\.|[^\s()\\]|\([^\s()]*\)){1,2000}))(?=\s*\)|\s+["'(])/.source
const FULL_REFERENCE = /\]\[(?<label>[^[\]]{1,999})\]/.source
const SHORT_REFERENCE = /\[(?<text>[^[\]]{1,999})\](?:\[\]|(?![([]))/.source
const LINK_PART = new RegExp([ESCAPE_OR_CODE, INLINE_TARGET, FULL_REFERENCE, SHORT_REFERENCE].join('|'), 'g')

/**
 * A paragraph with its links resolved. Reference links become inline ones, since a search result holds one passage
 * and not the definitions at the end of its page.
 */
export function withResolvedLinks(
  paragraph: string,
  references: ParsedBlocks['references'],
  resolve: ResolveLink,
): string {
  const destination = (target: string): string => escapeDestination(resolve(target))
  return paragraph.replace(LINK_PART, (whole, ...match) => {
    const { quoted, bare, label, text } = match.at(-1) as Record<string, string | undefined>
    const target = quoted ?? bare
    if (target !== undefined) return `](${destination(unescapeText(target))}`
    const name = label ?? text
    // A name that starts with ^ is a footnote's.
    const reference = name && !name.startsWith('^') ? references[referenceKey(name)] : undefined
    return reference ? `${text ? `[${text}` : ''}](${destination(reference.href)})` : whole
  })
}

const COMMENT = /^\s*(?:\/\/|#|\*|--) /
const LINK_TO_PAGE = /(?<=\]\()\.{1,2}\/[^\s()]{1,500}\.mdx?(?:#[^\s()]*)?(?=\))/g

/** Resolves the links to other pages in a line of code, if that line is a comment. The code itself never changes. */
export function withResolvedComment(line: string, resolve: ResolveLink): string {
  return COMMENT.test(line) ? line.replace(LINK_TO_PAGE, (target) => escapeDestination(resolve(target))) : line
}
