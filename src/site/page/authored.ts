import { parseTOML } from 'confbox/toml'
import { parseYAML } from 'confbox/yaml'
import { decodeHtml } from '../../markdown/decode.ts'
import { frontMatter } from '../../markdown/front-matter.ts'

export interface AuthoredMarkdown {
  /** The block of YAML, or of Hugo's TOML, with its delimiters, as written, or ''. */
  readonly frontMatter: string
  readonly body: string
  /** The block's top-level scalar fields. */
  readonly fields: ReadonlyMap<string, string>
}

/** A Markdown file is UTF-8 unless a byte order mark says otherwise. */
export const decodeMarkdown = (bytes: Uint8Array): string => decodeHtml(bytes, 'text/markdown; charset=utf-8')

/** Splits Markdown from its front matter. YAML that is not understood stays in `frontMatter` and gives no field. */
export function splitFrontMatter(source: string): AuthoredMarkdown {
  const text = source.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n')
  const toml = /^\+\+\+[ \t]*\r?\n((?:[^\n]*\n)*?)\+\+\+[ \t]*(?:\r?\n|$)/.exec(text.slice(0, 65_536))
  if (toml) return { frontMatter: toml[0], body: text.slice(toml[0].length), fields: scalarFields(toml[1], parseTOML) }
  const block = /^\s*---[ \t]*\r?\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/.exec(text.slice(0, 65_536))
  // Two horizontal rules with prose between them are not front matter.
  const isYaml = block && (block[1]?.trim() === '' || /^["']?[\w-]+["']?[ \t]*:/m.test(block[1] ?? ''))
  if (!isYaml) return { frontMatter: '', body: text, fields: new Map() }
  return { frontMatter: block[0], body: text.slice(block[0].length), fields: scalarFields(block[1], readYaml) }
}

/** Front matter with one more field, unless it has that one. */
export function withField(block: string, key: string, value: string | undefined): string {
  if (!value || splitFrontMatter(block).fields.has(key)) return block
  const added = frontMatter({ [key]: value })
  const [, line] = added.split('\n')
  return block ? block.replace(/^(?:---|\.\.\.)\s*$(?![\s\S]*\S)/m, (end) => `${line}\n${end}`) : added
}

/** With `json`, a repeated key takes its last value and is no error. */
const readYaml = (text: string): unknown => parseYAML(text, { json: true })

/**
 * A line that cannot be parsed loses only its own field, so `draft: true` still counts beside an invalid `title: A: b`.
 */
function scalarFields(block: string | undefined, parse: (text: string) => unknown): Map<string, string> {
  const entriesOf = (text: string): [string, unknown][] | undefined => {
    try {
      return Object.entries(Object(parse(text)))
    } catch {
      return undefined
    }
  }
  const lines = (): string[] => block?.match(/^["']?[\w-]+["']?[ \t]*[:=].*/gm) ?? []
  const fields = new Map<string, string>()
  for (const [key, value] of entriesOf(block ?? '') ?? lines().flatMap((line) => entriesOf(line) ?? [])) {
    const name = key.toLowerCase()
    if (value instanceof Date) fields.set(name, value.toISOString().replace('T00:00:00.000Z', ''))
    else if (typeof value !== 'object') fields.set(name, String(value).replace(/\s+/g, ' ').trim())
  }
  return fields
}
