import { frontMatter } from './front-matter.ts'
import { convertPage } from './page.ts'

export interface HtmlToMarkdownOptions {
  /** The page's own URL, against which links and images become absolute. */
  url?: string
  /** CSS selectors for the content. Where none matches, the content is found as usual. */
  select?: string | readonly string[]
  /** CSS selectors for what to leave out. */
  remove?: string | readonly string[]
  /** Starts the result with the page's title, description and canonical URL as YAML. */
  frontMatter?: boolean
}

/**
 * Converts HTML to GitHub Flavored Markdown: a fragment whole, a full document without its menus and banners.
 *
 * @example
 * htmlToMarkdown('<p>See <a href="/docs">the docs</a>.</p>', { url: 'https://example.com/' })
 * // 'See [the docs](https://example.com/docs).\n'
 */
export function htmlToMarkdown(html: string, options: HtmlToMarkdownOptions = {}): string {
  const { url, select, remove } = options
  if (typeof html !== 'string') throw new TypeError('html: expected a string; decode bytes first')
  if (url !== undefined && !URL.canParse(url)) {
    throw new TypeError(`url: ${JSON.stringify(url)} is not an absolute URL, such as https://example.com/page`)
  }
  const { markdown, title, description, canonical } = convertPage(html, { url, select, remove })
  if (!options.frontMatter) return markdown
  return frontMatter({ title, description, canonical_url: canonical ?? url }) + markdown
}
