import { figure } from '../../site/text.ts'
import { agentMarkdowns, type VisitedPage } from '../page.ts'
import type { Finding } from '../rules.ts'

/** Many fetch tools cut a text at about this length, or sooner. */
const LONG = 50_000
/** A page that links to its sections may be this long. */
const VERY_LONG = 100_000
const SECTION_LINKS_WITHIN = 10_000

/** Whether a fetch tool would cut the page. Where there is no Markdown, the page's text is measured. */
export function checkLength(page: VisitedPage): Finding[] {
  const [text = page.html?.content.markdown ?? ''] = agentMarkdowns(page)
  const linksSections = /[?&]section=/.test(text.slice(0, SECTION_LINKS_WITHIN))
  if (text.length <= (linksSections ? VERY_LONG : LONG)) return []
  const detail = `${figure(text.length)} characters${linksSections ? ', though it links to its sections' : ''}`
  return [{ code: 'long-page', url: page.url, detail }]
}
