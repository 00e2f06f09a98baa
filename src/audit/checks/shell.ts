import { SHELL_NOTICE } from '../../markdown/page.ts'
import { agentMarkdowns, type VisitedPage } from '../page.ts'
import type { Finding } from '../rules.ts'

/** Markdown made from an empty shell (its title and a placeholder) has fewer words than this. */
const MIN_WORDS = 5
const NO_CONTENT = /^---\r?\n[\s\S]*?\n---|^[#>].*|^.{0,80}(?:enable|requires?|turn on) javascript.{0,80}$/gim

function hasContent(markdown: string): boolean {
  if (markdown.includes(SHELL_NOTICE)) return false
  const text = markdown.slice(0, 10_000).replace(NO_CONTENT, '')
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text.trim().slice(0, 1000))
  return [...segments].filter(({ isWordLike }) => isWordLike).length >= MIN_WORDS
}

/** Agents run no scripts, so a page that scripts draw is empty to them, unless its Markdown has the text. */
export function checkShell(page: VisitedPage): Finding[] {
  if (!page.html?.content.isShell || agentMarkdowns(page).some(hasContent)) return []
  return [{ code: 'empty-shell', url: page.url, detail: 'scripts draw it, and agents get none of its text' }]
}
