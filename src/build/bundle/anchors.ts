// Makes links to a page's fragments work in a Markdown file, where only headings and `<a id>` can be targets.
import { escapeHtml } from '../../markdown/escape.ts'
import { findSection, outlineOf, type Section } from '../../search/outline.ts'
import { parseBlocks } from '../../site/authored/parser.ts'
import type { AnchoredMarkdown } from '../../site/page/page-text.ts'

export interface FileAnchor {
  /** The fragment to write in links. */
  readonly id: string
  /** Where an `<a id>` has to be added. A heading needs none. */
  readonly offset?: number
}

/** Finds an anchor for each fragment that links to this page use. A fragment that the page lacks gets none. */
export function anchorsFor(
  { markdown, anchors }: AnchoredMarkdown,
  fragments: Iterable<string>,
): Map<string, FileAnchor> {
  const outline = outlineOf(markdown, anchors)
  const byOwnId = new Map(outline.flatMap((section) => section.aliases.map((id): [string, Section] => [id, section])))
  const slugs = new Set(outline.filter(({ kind }) => kind === 'heading').map(({ id }) => id))
  const offsets = new Map(anchors.map(({ id, start }) => [id, start]))
  const found = new Map<string, FileAnchor>()
  for (const fragment of fragments) {
    const section = byOwnId.get(fragment) ?? findSection(outline, fragment)
    if (section?.kind === 'heading') found.set(fragment, { id: section.id })
    else if (section) {
      const id = byOwnId.has(fragment) && !slugs.has(fragment) ? fragment : section.id
      const isWritten = !offsets.has(id) && byOwnId.has(id)
      found.set(fragment, { id, offset: isWritten ? undefined : (offsets.get(id) ?? section.start) })
    }
  }
  return found
}

/** What opens a line's blocks: indentation, and the markers of quotes and list items. */
const CONTAINER_MARKERS = /^(?:[ \t>]|[-*+] |\d{1,9}[.)] )*/
/** Markers that must stay first on their line: those of a heading, a table row, a task and a footnote. */
const LEAF_MARKER = /^(?:#{1,6} |\| ?|\[[ x]\] |\[\^[^\]]+\]: )?/
const TAKES_NO_TEXT = /^(?:```|~~~|\$\$|---|\*\*\*$)/
/** Few renderers know `## Title {#id}`. The others would show the id, and make it part of the slug. */
const CUSTOM_ID = / ?\\?\{:? ?#[^\s{}]+ ?\}$/

/** The Markdown with an `<a id>` at each anchor that needs one. */
export function withAnchors(markdown: string, anchors: Iterable<FileAnchor>): string {
  const lines = markdown.split('\n')
  const { tokens } = parseBlocks(markdown)
  /** Maps each line of a code block to the block's first line. */
  const codeStarts = new Map<number, number>()
  for (const { type, map } of tokens) {
    if (type === 'heading_open' && map) lines[map[0]] = (lines[map[0]] as string).replace(CUSTOM_ID, '')
    if (type === 'fence' && map) for (let line = map[0]; line < map[1]; line++) codeStarts.set(line, map[0])
  }

  const offsets = new Map(Array.from(anchors, ({ id, offset }) => [id, offset]))
  const placed = [...offsets].flatMap(([id, offset]) => (offset === undefined ? [] : { id, offset }))
  const tags = new Map<number, string>()
  let [number, lineEnd] = [0, markdown.indexOf('\n')]
  for (const { id, offset } of placed.sort((a, b) => a.offset - b.offset || (a.id < b.id ? -1 : 1))) {
    for (; lineEnd >= 0 && lineEnd < offset; number++) lineEnd = markdown.indexOf('\n', lineEnd + 1)
    const line = codeStarts.get(number) ?? number
    tags.set(line, `${tags.get(line) ?? ''}<a id="${escapeHtml(id).replaceAll('|', '&#124;')}"></a>`)
  }
  for (const [line, text] of tags) lines[line] = withTags(lines[line] as string, text)
  return lines.join('\n')
}

function withTags(line: string, tags: string): string {
  const markers = CONTAINER_MARKERS.exec(line)?.[0] ?? ''
  const rest = line.slice(markers.length)
  if (!TAKES_NO_TEXT.test(rest)) return markers + rest.replace(LEAF_MARKER, (marker) => marker + tags)
  const indent = markers.replace(/[^\s>]/g, ' ')
  return `${markers}${tags}\n${indent.trimEnd()}\n${indent}${rest}`
}
