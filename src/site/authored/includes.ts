// Puts the files that a page includes in their places, so that its Markdown says all that the page shows.
import { fencedBlock } from '../../markdown/write/fences.ts'
import { splitFrontMatter } from '../page/authored.ts'
import { linesIn, parseBlocks } from './parser.ts'

/** Gives the text of the file that `reference` names in the file `from`, with that file's own name. */
export type ReadIncluded = (reference: string, from: string) => Promise<{ name: string; text: string } | undefined>

/** Each pattern matches a whole line, and captures the file's name and the part of the file to include. */
const DIRECTIVES: readonly RegExp[] = [
  // mdBook, which also includes inside code blocks.
  /^\{\{#(?:rustdoc_)?include\s+([^\s:}]+)(?::([^\s}]*))?\s*\}\}$/,
  // MkDocs, which also includes inside code blocks.
  /^-+8<-+\s+"([^":]+)(?::([^"]*))?"$/,
  // VitePress.
  /^<!--\s*@include:\s*([^\s#{]+?)(?:#([\w-]+))?\s*-->$/,
  /^<<<\s+([^\s#{]+)(?:#([\w-]+))?/,
  // Docsify.
  /^\[[^\]]*\]\((\S+)\s+["']:include[^)]*\)$/,
]
const DIRECTIVES_IN_CODE = DIRECTIVES.slice(0, 2)
const IMPORTED_PAGE = /^import\s+(\w+)\s+from\s+["']([^"']+\.mdx?)["']/gm
const MAY_INCLUDE = /include|8<|<<<|\.mdx?["']/
const MAX_INCLUDES = 200
const MAX_LENGTH = 5_000_000

/** A directive whose file cannot be read stays as it is. */
export async function withIncludes(page: string, pageName: string, read: ReadIncluded): Promise<string> {
  const left = { files: MAX_INCLUDES, characters: MAX_LENGTH }

  async function expand(markdown: string, trail: readonly string[]): Promise<string> {
    if (!MAY_INCLUDE.test(markdown)) return markdown
    const imports = new Map([...markdown.matchAll(IMPORTED_PAGE)].map(([, name, file]) => [name, file]))
    const code = linesIn(parseBlocks(markdown).tokens, ['fence'])
    const lines = markdown.split(/\r\n?|\n/)
    for (const [number, line] of lines.entries()) {
      const isCode = code.has(number)
      const content = line.trim()
      const match = (isCode ? DIRECTIVES_IN_CODE : DIRECTIVES).map((form) => form.exec(content)).find(Boolean)
      const reference = match?.[1] ?? (isCode ? undefined : imports.get(/^<(\w+)(?:\s[^<>]*)?\/>$/.exec(content)?.[1]))
      const file = reference && left.files-- > 0 ? await read(reference, trail.at(-1) as string) : undefined
      if (!file || trail.includes(file.name) || file.text.length > left.characters) continue
      left.characters -= file.text.length
      let text = partOf(file.text, match?.[2])
      if (!isCode && /\.mdx?$/i.test(file.name)) text = await expand(splitFrontMatter(text).body, [...trail, file.name])
      else if (!isCode) text = fencedBlock(text, /\.(\w+)$/.exec(file.name)?.[1] ?? '')
      lines[number] = text.replace(/^(?=.)/gm, line.slice(0, line.indexOf(content)))
    }
    return lines.join('\n')
  }

  return expand(page, [pageName])
}

const REGION_MARK = /(?:ANCHOR(?:_END)?:\s*|#(?:end)?region\s+|8<-+\s*\[(?:start|end):)([\w-]+)/

/** The lines `2:10`, or those between the two marks of a named region. */
function partOf(text: string, part?: string): string {
  let lines = text.trimEnd().split(/\r\n?|\n/)
  const [range, first, colon, last] = /^(\d*)(:?)(\d*)$/.exec(part || '-') ?? []
  const marks = lines.flatMap((line, number) => (part && REGION_MARK.exec(line)?.[1] === part ? [number] : []))
  if (range) lines = lines.slice(Number(first || 1) - 1, Number(colon ? last : first) || undefined)
  else if (marks.length > 0) lines = lines.slice(marks[0], marks[1])
  return lines.filter((line) => !REGION_MARK.test(line)).join('\n')
}
