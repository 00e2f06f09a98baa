import { writeRange } from './markdown/excerpt.ts'
import { headingsAbove, mapOf } from './markdown/page-map.ts'
import { plainBlocks } from './markdown/parser.ts'
import { cutPage } from './markdown/passages.ts'
import type { SearchPage } from './page.ts'

export interface PassageText {
  /** The page's title, then the headings and terms above the passage. */
  readonly headings: string[]
  /** The passage without its markup. */
  readonly text: string
}

/** The text of each passage of a page. The position in the list is the passage's number in the index. */
export function passagesOf(page: Pick<SearchPage, 'title' | 'markdown' | 'anchors'>): PassageText[] {
  const cut = cutPage(page)
  const map = mapOf(cut)
  return map.passages.map((passage) => ({
    headings: headingsAbove(map, passage, page.title),
    text: plainBlocks(writeRange(cut.markdown, map.blocks, passage.start, passage.end)),
  }))
}
