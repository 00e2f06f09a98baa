import { convertPage } from '../../markdown/page.ts'
import { robotsTagOf, saysNoindex } from '../robots/directives.ts'
import type { HtmlAnswer } from './source.ts'

/** Whether a page asks not to be indexed. What it shows from other files is then not indexed either. */
export function optsOut({ robotsTag }: HtmlAnswer, html: string): boolean {
  return saysNoindex(robotsTag, true) || saysNoindex(robotsTagOf(convertPage(html).metaTags), true)
}
