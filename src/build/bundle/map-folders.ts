// The map of a bundle whose pages are too many to list: one line for each folder.
import { escapeInline } from '../../markdown/escape.ts'
import { groupBy } from '../../site/group-by.ts'
import { type Entry, titleOf } from '../../site/store/entry.ts'
import { clip, figure } from '../../site/text.ts'

type PageWithFile = Entry & { readonly file: string }

interface FolderLine {
  /** The folder's path, title and size. */
  readonly label: string
  readonly pageCount: number
  /** Its pages and subfolders, the most useful first. */
  readonly names: readonly string[]
}

/** Subfolders get lines of their own only while the labels leave this share of the room to the names. */
const SHARE_FOR_NAMES = 0.5
const MAX_DEPTH = 6
/** The bytes that are reserved for the last line, which counts the folders that did not fit. */
const LAST_LINE_BYTES = 60
const CUT_MARK = ', …'

const bytesOf = (text: string): number => Buffer.byteLength(text)
/** The fewest bytes that a line needs: its label, the ellipsis and the line end. */
const leastBytesOf = ({ label }: FolderLine): number => bytesOf(`${label}${CUT_MARK}\n`)
const totalOf = (lines: readonly FolderLine[]): number => lines.reduce((sum, line) => sum + leastBytesOf(line), 0)

/** A list of at most `room` bytes. */
export function folderLines(pages: readonly PageWithFile[], room: number): string {
  let lines = linesAt(1, pages)
  for (let depth = 2; depth <= MAX_DEPTH; depth++) {
    const deeper = linesAt(depth, pages)
    if (totalOf(deeper) > room * (1 - SHARE_FOR_NAMES)) break
    lines = deeper
  }
  if (totalOf(lines) <= room) return withNames(lines, room - totalOf(lines))

  let left = room - LAST_LINE_BYTES
  const fits = (line: FolderLine): boolean => {
    left -= bytesOf(`${line.label}\n`)
    return left >= 0
  }
  const largest = new Set(lines.toSorted((a, b) => b.pageCount - a.pageCount).filter(fits))
  const labels = lines.filter((line) => largest.has(line)).map(({ label }) => `${label}\n`)
  const others = lines.length - largest.size
  return labels.join('') + (others > 0 ? `- and ${figure(others)} more folders\n` : '')
}

/** The folders down to `depth`, in reading order. Each of the deepest also stands for all that is below it. */
function linesAt(depth: number, pages: readonly PageWithFile[]): FolderLine[] {
  const folderOf = ({ file }: PageWithFile): string =>
    file
      .split('/')
      .slice(0, -1)
      .slice(0, depth)
      .map((name) => `${name}/`)
      .join('')
  return [...groupBy(pages, folderOf)].map(([folder, members]) => {
    const own = folder ? members.find(({ file }) => file === `${folder}index.md`) : undefined
    const title = own ? ` ${escapeInline(clip(titleOf(own), 60))}` : ''
    const nameOf = ({ file }: PageWithFile): string => file.slice(folder.length).replace(/(?<=\/).*|\.md$/, '')
    return {
      label: `- \`${folder || './'}\`${title} (${figure(members.length)})`,
      pageCount: members.length,
      names: [...new Set(overviewsFirst(members).map(nameOf))],
    }
  })
}

/** The first page of each section comes first, then that of each group, so that a cut list still spans the folder. */
function overviewsFirst(pages: readonly PageWithFile[]): PageWithFile[] {
  const main = pages.filter(({ optional }) => !optional)
  const firstOfEach = (levels: number): PageWithFile[] =>
    [...groupBy(main, ({ groups = [] }) => groups.slice(0, levels).join('\n')).values()].map(
      ([first]) => first as PageWithFile,
    )
  return [...firstOfEach(1), ...firstOfEach(2), ...main, ...pages]
}

/** Shares `room` evenly among the folders. What a small one does not need goes to the larger ones. */
function withNames(lines: readonly FolderLine[], room: number): string {
  const texts = new Map<FolderLine, string>()
  let left = room
  for (const [at, line] of lines.toSorted((a, b) => a.names.length - b.names.length).entries()) {
    const share = left / (lines.length - at)
    let text = ''
    let count = 0
    for (const name of line.names) {
      const longer = `${text}${text ? ', ' : ': '}${name}`
      if (bytesOf(longer) > share) break
      text = longer
      count++
    }
    left -= bytesOf(text)
    texts.set(line, text && count < line.names.length ? text + CUT_MARK : text)
  }
  return lines.map((line) => `${line.label}${texts.get(line)}\n`).join('')
}
