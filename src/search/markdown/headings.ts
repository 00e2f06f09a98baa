import GithubSlugger, { slug } from 'github-slugger'
import { type ParsedMarkdown, parseMarkdown, plainText } from './parser.ts'

export interface Heading {
  readonly level: number
  readonly text: string
  readonly slug: string
  /** The offset of the heading's first character. */
  readonly start: number
}

interface HeadingWithoutSlug extends Omit<Heading, 'slug'> {
  /** The id in `## Title {#id}`. */
  readonly customId?: string
}

/** Only this much of a title is read, so that a huge line costs no more than a long one. */
export const MAX_TITLE_SOURCE = 1000
/** Docusaurus writes `\{#id}` and `{/* #id *\/}` in MDX, and MkDocs `{: #id }`. */
const CUSTOM_ID = /\\?\{(?::|\/\*)? ?#([^\s{}]+)[^{}]*\}$/
const MAIN_HEADING_FIRST = /^# [^\r\n]*(?=[\r\n])/
const MAIN_HEADING_MARK = /^\uFEFF? {0,3}(?:#(?!\S)|=)/m

/** The headings outside quotes and lists. */
export function headingsIn({ blocks, references }: ParsedMarkdown): HeadingWithoutSlug[] {
  return blocks
    .filter(({ kind, isNested }) => kind === 'heading' && !isNested)
    .map(({ level, source, start }) => {
      const title = source.slice(0, MAX_TITLE_SOURCE)
      const custom = title.endsWith('}') ? CUSTOM_ID.exec(title) : null
      return { level, text: plainText(title.slice(0, custom?.index), references), start, customId: custom?.[1] }
    })
}

/** A slug as GitHub makes it, except that any white space separates words and that it is never empty. */
export function slugOf(text: string): string {
  return slug(text.replace(/\s/g, ' ')) || 'section'
}

/** The text of the first heading of level 1 outside quotes and lists. */
export function mainHeadingOf(markdown: string): string | undefined {
  // Most pages have it on their first line or have none, and neither kind needs to be parsed whole.
  const [firstLine] = MAIN_HEADING_FIRST.exec(markdown) ?? []
  // A heading with a bracket may be a link whose target is defined further down.
  const standsAlone = firstLine && !(firstLine.includes('[') && markdown.includes(']:'))
  const relevant = standsAlone ? firstLine : MAIN_HEADING_MARK.test(markdown) ? markdown : ''
  return relevant ? headingsIn(parseMarkdown(relevant)).find(({ level }) => level === 1)?.text : undefined
}

/** The headings outside quotes and lists. Repeated slugs are numbered. */
export function headingsOf(markdown: string): Heading[] {
  const slugger = new GithubSlugger()
  return headingsIn(parseMarkdown(markdown)).map(({ level, text, start }) => ({
    level,
    text,
    slug: slugger.slug(slugOf(text)),
    start,
  }))
}
