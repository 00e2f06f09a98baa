import { convertPage } from '../../markdown/page.ts'

/** Whether a page's HTML is an empty shell: it has no content, and scripts draw the page in the browser. */
export function isShell(html: string): boolean {
  return /<script/i.test(html) && convertPage(html).isShell === true
}
