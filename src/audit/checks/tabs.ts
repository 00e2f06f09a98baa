import { MISSING_PANEL_NOTICE } from '../../markdown/render/blocks.ts'
import { clip } from '../../site/text.ts'
import { agentMarkdowns, type VisitedPage } from '../page.ts'
import type { Finding } from '../rules.ts'
import { comparableWordsOf } from '../text-blocks.ts'

/** How many words after a tab's label are searched for its content. */
const WINDOW_WORDS = 12
const MAX_CHARACTERS = 1_000_000
const MAX_TABS = 50

const lowerWords = (text: string): string[] => comparableWordsOf(text.slice(0, MAX_CHARACTERS).toLowerCase())
const pairsOf = (words: readonly string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`)

/** The labels of the tabs that our converter found without a panel. */
function labelsOfEmptyTabs(markdown: string): string[] {
  const beforeNotices = markdown.split(MISSING_PANEL_NOTICE).slice(0, -1).slice(0, MAX_TABS)
  return [
    ...new Set(beforeNotices.flatMap((text) => /\*\*([^\n]+)\*\*[\s>*]*$/.exec(text.slice(-300))?.[1] ?? [])),
  ].sort()
}

/** True if the label is followed somewhere by words that the HTML lacks. Those words are taken as the tab's content. */
function hasContent(label: string, words: readonly string[], pairsInHtml: ReadonlySet<string>): boolean {
  const wanted = lowerWords(label)
  return words.some((_, at) => {
    if (!wanted.every((word, offset) => words[at + offset] === word)) return false
    const after = words.slice(at + wanted.length, at + wanted.length + WINDOW_WORDS)
    return pairsOf(after).some((pair) => !pairsInHtml.has(pair))
  })
}

/**
 * Checks that the Markdown has the tabs that a script fills. `checkContent` cannot, because the HTML lacks them too.
 */
export function checkTabs(page: VisitedPage): Finding[] {
  const { content, reply } = page.html ?? {}
  const labels = labelsOfEmptyTabs(content?.markdown ?? '')
  if (!content || !reply || labels.length === 0) return []
  const shown = reply.text.replace(/<script\b[\s\S]*?(?:<\/script|$)|<[^<>]*>/gi, ' ')
  const pairsInHtml = new Set([shown, content.markdown].flatMap((text) => pairsOf(lowerWords(text))))
  for (const markdown of agentMarkdowns(page)) {
    const [admitted, words] = [labelsOfEmptyTabs(markdown), lowerWords(markdown)]
    const missing = labels.filter((label) => admitted.includes(label) || !hasContent(label, words, pairsInHtml))
    const names = clip(missing.map((label) => `"${label}"`).join(', '), 120)
    if (missing.length > 0) return [{ code: 'tabs-missing', url: page.url, detail: `no content for ${names}` }]
  }
  return []
}
