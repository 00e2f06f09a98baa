import { plainText } from '../../search/outline.ts'
import type { MenuLink } from '../editor/navigation.ts'
import { clip } from '../text.ts'
import { parseBlocks, unescapeText } from './parser.ts'
import { tidyMarkdown } from './tidy.ts'

const LINK = /(?<!!)\[((?:\\.|[^[\]\\])+)\]\(([^\s)]*)[^)]*\)/g
const MAX_LABEL = 80

export interface MenuEntry extends Omit<MenuLink, 'path'> {
  /** The link's target as the file spells it. */
  readonly target: string
}

/** The links of a `_sidebar.md`, `SUMMARY.md` or llms.txt, with the headings and list items that they stand under. */
export function menuOf(markdown: string): MenuEntry[] {
  const { tokens } = parseBlocks(tidyMarkdown(markdown, (target) => target))
  const labelOf = (text: string): string => clip(plainText(text), MAX_LABEL)
  const entries: MenuEntry[] = []
  /** The last heading, then the label of each list item that is open. */
  const labels: string[] = ['']
  for (const [at, { type, content }] of tokens.entries()) {
    if (type === 'list_item_open') labels.push('')
    else if (type === 'list_item_close') labels.pop()
    if (type !== 'inline') continue
    const links = [...content.matchAll(LINK)]
    const isHeading = tokens[at - 1]?.type === 'heading_open'
    // A heading that opens the file, such as "Summary", is the file's title and not the name of a group.
    if (isHeading) labels[0] = at === 1 && tokens[0]?.tag === 'h1' ? '' : labelOf(content)
    else if (labels.length === 1 && links.length === 0 && /^\*\*[^*]+\*\*$/.test(content)) labels[0] = labelOf(content)
    const groups = (labels.length > 1 ? labels.slice(0, -1) : labels).filter(Boolean)
    for (const [, text = '', target] of links) {
      if (target) entries.push({ target: unescapeText(target), text: labelOf(text), groups })
    }
    if (labels.length > 1) labels[labels.length - 1] ||= labelOf(links[0]?.[1] ?? content)
  }
  return entries
}
