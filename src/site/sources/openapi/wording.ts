// A description's texts and a schema's limits, as Markdown.
import { codeSpan } from '../../../markdown/write/fences.ts'
import { parseBlocks } from '../../authored/parser.ts'
import { tidyMarkdown } from '../../authored/tidy.ts'
import { clip } from '../../text.ts'
import { type Fields, listOf, plainValue, valueText } from './values.ts'

const PLAIN_LINE = /^[A-Za-z][^\n\r<]*$/
const MAX_EXAMPLE = 80

/** Any value as a code span. */
export const code = (value: unknown): string => codeSpan(plainValue(value).replace(/[\r\n]+/g, ' ') || '""')

/** A `description`, which is CommonMark, with its headings at `level` or below and no code block left open. */
export function prose(value: unknown, level = 3): string {
  const text = valueText(value)
  if (!text || PLAIN_LINE.test(text)) return text
  const tidy = tidyMarkdown(text, (target) => target).trim()
  const lines = tidy.split('\n')
  const { tokens } = parseBlocks(`${tidy}\n\nend`)
  const headings = tokens.filter(({ type, level }) => type === 'heading_open' && level === 0)
  const shift = Math.max(0, level - Math.min(...headings.map(({ markup }) => markup.length)))
  for (const { map, markup } of headings) {
    const at = map?.[0] ?? 0
    lines[at] = '#'.repeat(Math.min(6, markup.length + shift)) + lines[at]?.slice(markup.length)
  }
  const last = tokens.at(-1)
  return [...lines, ...(last?.type === 'fence' ? [last.markup] : [])].join('\n')
}

/** The same as a list item's text, which holds no heading. */
export function itemProse(value: unknown): string {
  const text = prose(value, 6).replace(/^#{6} (.*)/gm, '**$1**')
  if (/(?:^|\n)\s*(?:[-*+>|]\s|\d+[.)]\s|```|~~~)/.test(text)) return /^[A-Za-z]/.test(text) ? text : `\n${text}`
  return text.replace(/\s*\n\s*/g, ' ').replace(/(?<=[A-Za-z\d`)])$/, '.')
}

export const blocks = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n')

export const section = (title: string, ...parts: readonly (string | false | undefined)[]): string =>
  parts.some(Boolean) ? blocks(`## ${title}`, ...parts) : ''

function range(least: unknown, most: unknown, unit: string): string {
  const [from, to] = [least === 0 ? '' : valueText(least), valueText(most)]
  const counted = (count: string): string => `${count} ${unit}${count === '1' ? '' : 's'}.`
  if (from && to) return from === to ? `Exactly ${counted(to)}` : `${from} to ${counted(to)}`
  return from ? `At least ${counted(from)}` : to && `At most ${counted(to)}`
}

/** OpenAPI 3.0 has `exclusiveMinimum: true` beside `minimum`, and 3.1 has the number in its place. */
function bound(limit: unknown, exclusive: unknown, words: readonly [string, string]): string {
  if (typeof exclusive === 'number') return `${words[1]} ${exclusive}.`
  return valueText(limit) && `${words[exclusive === true ? 1 : 0]} ${valueText(limit)}.`
}

/** What a value must be, one sentence for each rule. */
export function limitsOf(keywords: Fields): string[] {
  const values = 'const' in keywords ? [keywords.const] : listOf(keywords.enum).filter((value) => value !== null)
  return [
    values.length > 0 && `${values.length > 1 ? 'One of' : 'Always'} ${values.map(code).join(', ')}.`,
    bound(keywords.minimum, keywords.exclusiveMinimum, ['Minimum', 'More than']),
    bound(keywords.maximum, keywords.exclusiveMaximum, ['Maximum', 'Less than']),
    valueText(keywords.multipleOf) && `A multiple of ${valueText(keywords.multipleOf)}.`,
    range(keywords.minLength, keywords.maxLength, 'character'),
    range(keywords.minItems, keywords.maxItems, 'item'),
    range(keywords.minProperties, keywords.maxProperties, 'field'),
    keywords.uniqueItems === true && 'Its items are unique.',
    valueText(keywords.pattern) && `Matches ${code(keywords.pattern)}.`,
    keywords.default !== undefined && `Default ${code(keywords.default)}.`,
  ].filter((sentence): sentence is string => Boolean(sentence))
}

export function exampleOf({ example, examples, 'x-example': extension }: Fields): unknown {
  return example ?? extension ?? listOf(examples)[0]
}

/** A short example, unless the allowed values say it all. */
export function exampleSentence(keywords: Fields): string {
  const text = valueText(exampleOf(keywords))
  const isUseful = text && !keywords.enum && keywords.type !== 'boolean' && clip(text, MAX_EXAMPLE) === text
  return isUseful ? `Example: ${code(text)}.` : ''
}
