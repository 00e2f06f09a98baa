// Finds the search terms in a page's kept text. This is apart from workers.ts, so that a thread that only analyses
// need not load the converter.
import { analysePage, type PageTerms } from '../../search/analyse/analyse-page.ts'
import type { SearchPage } from '../../search/page.ts'
import { decodeJson, type PageText } from '../page/page-text.ts'

/** `text` is a `PageText` as JSON. */
export type AnalysisJob = Omit<SearchPage, 'markdown' | 'anchors'> & { readonly text: Uint8Array }

export function analyseText({ text, ...page }: AnalysisJob): Promise<PageTerms> {
  const { markdown, anchors } = decodeJson<PageText>(text)
  return analysePage({ markdown, anchors, ...page })
}
