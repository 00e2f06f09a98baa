// Reads a page that is a table of contents: which pages it lists, and under which labels.
import { pageIdentity } from '../paths.ts'
import { clip } from '../text.ts'
import { proseOf } from './first-sentence.ts'

/** Pages that stand together in a table of contents, as their identities in order. */
export interface ContentsList {
  readonly label?: string
  readonly keys: readonly string[]
}

interface ContentsLine {
  /** As much of the line as is read. */
  readonly start: string
  readonly length: number
  /** The target of the link that it starts with. */
  readonly url: string | undefined
}

interface ContentsEntry {
  readonly url: string
  readonly label: string
}

const MAX_READ = 200_000
const MAX_LINE = 1000
const MAX_ENTRIES = 1000
const MAX_LABEL = 80
/** Any page but a folder's own needs this many entries, which with their descriptions are this share of its text. */
const MIN_ENTRIES = 2
const MIN_SHARE = 0.35
const FOLDER_PAGE = /\/(?:(?:index|readme|[\w-]+-summary)(?:\.\w+)?)?$/i

/** A line that starts with a link, after any marker of a list or table, an icon, or a declaration in code. */
const ENTRY =
  /^ *(?! )(?:[-*] |\d+[.)] |\| )?(?:!\[[^\]]*\]\([^()]*\) ?|`[^`]*` \(|(?![a-zA-Z])[^\p{L}\p{N}[`|]){0,8}\[(?:\\.|[^[\]\\])+\]\(([^\s()#]+)[ )]/u
/** A heading, or a line in bold. */
const LABEL_LINE = /^#{2,6} |^\*\*[^*]+\*\*$/
/** A few words above a table or a list. */
const CAPTION = /^\p{L}[\p{L} ]{2,40}$/u
const LINK_TARGET = /\]\(([^\s()#]+)[ )]/g
const ITEM = /^[-*] (.+)/
/** Under such a label, a page lists its neighbours and not its parts. */
const NEIGHBOURS = /^(?:related|see also|further reading|next steps|common links|quick links)/i

/** The lists of a page that is a table of contents, or undefined. `pathOf` gives the path of a URL on this site. */
export function contentsListsOf(
  markdown: string,
  path: string,
  pathOf: (url: string) => string | undefined,
): ContentsList[] | undefined {
  const text = markdown.slice(0, MAX_READ)
  const lines = contentsLinesOf(text)
  if (!FOLDER_PAGE.test(path) && !isMostlyEntries(lines, text.length)) return undefined
  const ownKey = pageIdentity(path)
  return listsOf(contentsEntriesOf(lines, ownKey === ''), ownKey, pathOf)
}

/** The lines that are neither empty nor code. */
function contentsLinesOf(text: string): ContentsLine[] {
  const lines: ContentsLine[] = []
  let isInCode = false
  for (const line of text.split('\n')) {
    if (line.startsWith('```')) isInCode = !isInCode
    if (isInCode || line === '') continue
    const start = line.slice(0, MAX_LINE)
    lines.push({ start, length: line.length, url: start.includes('](') ? ENTRY.exec(start)?.[1] : undefined })
  }
  return lines
}

function isMostlyEntries(lines: readonly ContentsLine[], textLength: number): boolean {
  let entries = 0
  let listed = 0
  let isInEntry = false
  for (const { start, length, url } of lines) {
    isInEntry = url !== undefined || (isInEntry && start.startsWith(' '))
    if (isInEntry) listed += length
    if (url) entries++
  }
  return entries >= MIN_ENTRIES && listed >= MIN_SHARE * textLength
}

function contentsEntriesOf(lines: readonly ContentsLine[], isHome: boolean): ContentsEntry[] {
  const entries: ContentsEntry[] = []
  let heading = ''
  let caption = ''
  let parentItem = ''
  for (const { start, url } of lines) {
    const isIndented = start.startsWith(' ')
    if (!isIndented) parentItem = url ? '' : (ITEM.exec(start)?.[1] ?? '')
    if (url) entries.push({ url, label: (isIndented && parentItem) || (NEIGHBOURS.test(caption) ? caption : heading) })
    else if (CAPTION.test(start)) caption = start
    else if (LABEL_LINE.test(start)) {
      heading = start.replace(/^#+ /, '')
      caption = ''
    }
    // A home page also leads into the site with its sentences.
    if (!url && isHome)
      for (const [, inSentence = ''] of start.matchAll(LINK_TARGET)) entries.push({ url: inSentence, label: '' })
  }
  return entries
}

function listsOf(
  entries: readonly ContentsEntry[],
  ownKey: string,
  pathOf: (url: string) => string | undefined,
): ContentsList[] | undefined {
  const lists = new Map<string, string[]>()
  const seen = new Set([ownKey])
  for (const { url, label } of entries) {
    const path = seen.size > MAX_ENTRIES ? undefined : pathOf(url)
    const key = path === undefined ? ownKey : pageIdentity(path)
    if (seen.has(key)) continue
    seen.add(key)
    if (!lists.get(label)?.push(key)) lists.set(label, [key])
  }
  const kept = [...lists].flatMap(([markup, keys]) => {
    // An arrow before a label opens or closes its list.
    const label = clip(proseOf(markup).replace(/^[^\p{L}\p{N}]+|:$/gu, ''), MAX_LABEL)
    return NEIGHBOURS.test(label) ? [] : { ...(label && { label }), keys }
  })
  return kept.length > 0 ? kept : undefined
}
