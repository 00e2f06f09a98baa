import type { FileCounts } from '../node/files/atomic.ts'
import { figure } from '../site/text.ts'
import type { BuiltPage } from './page.ts'

export interface BuildReport {
  readonly pages: {
    readonly found: number
    readonly converted: number
    readonly authored: number
    readonly failed: number
  }
  /** Estimated, over the converted pages. */
  readonly tokens: { readonly html: number; readonly markdown: number }
  readonly files: FileCounts
  /** The index files that were not written, because the site has its own. */
  readonly kept: readonly string[]
}

export function reportOf(found: number, built: readonly BuiltPage[], files: FileCounts, kept: string[]): BuildReport {
  const by = (author: BuiltPage['author']): number => built.filter((page) => page.author === author).length
  const sum = (format: 'html' | 'markdown'): number =>
    built.reduce((total, { tokens }) => total + (tokens?.[format] ?? 0), 0)
  return {
    pages: { found, converted: by('build'), authored: by('owner'), failed: found - built.length },
    tokens: { html: sum('html'), markdown: sum('markdown') },
    files,
    kept,
  }
}

/** The counts that are not zero, each before its label. */
const listOf = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .flatMap(([label, count]) => (count > 0 ? `${figure(count)} ${label}` : []))
    .join(', ') || 'none'

/** The report as lines for a terminal. */
export function summaryOf({ pages, tokens, files, kept }: BuildReport): string[] {
  const saved = tokens.html - tokens.markdown
  const saving = saved > 0 ? `, ${figure(saved)} saved (${Math.floor((100 * saved) / tokens.html)}%)` : ''
  return [
    `Pages:  ${listOf({ converted: pages.converted, 'with Markdown of their own': pages.authored, 'left out': pages.failed })}`,
    `Files:  ${listOf({ ...files })}${kept.length > 0 ? `; kept your ${kept.join(', ')}` : ''}`,
    ...(tokens.html > 0
      ? [`Tokens: about ${figure(tokens.html)} as HTML, ${figure(tokens.markdown)} as Markdown${saving}`]
      : []),
  ]
}
