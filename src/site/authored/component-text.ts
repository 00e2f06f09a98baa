// Turns a component's attributes into text. Sites define their own components, but give attributes similar names.
import { escapeDestination, escapeInline } from '../../markdown/escape.ts'
import { codeSpan, fencedBlock } from '../../markdown/write/fences.ts'
import type { Tag } from './tags.ts'

const LABELS = ['title', 'label', 'heading', 'header', 'summary', 'caption', 'question', 'term', 'text', 'tab']
/** These name a parameter or a field, as in `<ParamField query="limit" type="integer">`. */
const FIELD_NAMES = ['name', 'path', 'query', 'body']
const PROSE = ['description', 'subtitle', 'message', 'content']
const CODE = ['code', 'command', 'cmd']
const CALLOUT = /^(?:Note|Tip|Info|Warning|Caution|Danger|Important|Deprecated)$/
const CALLOUT_WITH_TYPE = /^(?:Callout|Admonition|Aside|Alert)$/
const TAB = /Tab(?:Item)?$/
/** Attributes that hold a table's rows as data, as in `<TypeTable type={{ … }} />`. */
const DATA = /^[[{][\s\S]*\b(?:description|type)["']?\s*:|^\[\s*\[/

const firstOf = ({ attributes }: Tag, names: readonly string[]): string | undefined =>
  names.map((name) => attributes.get(name)).find(Boolean)

/** A label may hold code spans, and is otherwise plain text. */
const labelText = (text: string): string =>
  /^[^`<>*[\]\n]*(?:`[^`\n]+`[^`<>*[\]\n]*)+$/.test(text) ? text.trim() : escapeInline(text.replace(/<\/?\w*>/g, ''))

export const linkTargetOf = (tag: Tag): string | undefined => firstOf(tag, ['href', 'to', 'link', 'url'])

export const tagLanguageOf = (tag: Tag): string => firstOf(tag, ['language', 'lang'])?.match(/[\w+#-]+/)?.[0] ?? ''

/** The labels of `<Tabs items={['npm', 'yarn']}>`, whose children have none. */
export function itemLabelsOf({ attributes }: Tag): string[] {
  return [...(attributes.get('items') ?? '').matchAll(/(["'])(.*?)\1/g)].map((match) => match[2] ?? '')
}

export const isTab = ({ name }: Tag): boolean => TAB.test(name)

function fieldLine(tag: Tag): string | undefined {
  const { attributes } = tag
  const name = attributes.has('type') ? firstOf(tag, [...FIELD_NAMES, 'header']) : undefined
  if (!name) return undefined
  const flags = ['required', 'optional', 'deprecated'].filter((flag) =>
    ['', 'true'].includes(attributes.get(flag) ?? '-'),
  )
  const preset = firstOf(tag, ['default', 'defaultValue'])
  const details = [escapeInline(attributes.get('type') ?? ''), ...flags, preset && `default ${codeSpan(preset)}`]
  return `**${codeSpan(name)}** (${details.filter(Boolean).join(', ')})`
}

function labelOf(tag: Tag, itemLabel?: string): string | undefined {
  const type = CALLOUT_WITH_TYPE.test(tag.name) ? firstOf(tag, ['type', 'variant']) : undefined
  const callout = CALLOUT.test(tag.name) ? tag.name : type?.replace(/^./, (letter) => letter.toUpperCase())
  const own = firstOf(tag, LABELS) ?? (isTab(tag) ? (firstOf(tag, ['name', 'value']) ?? itemLabel) : undefined)
  const label = [callout, own].filter(Boolean).join(': ')
  return label ? labelText(label) : undefined
}

function mediaOf(tag: Tag): string | undefined {
  const source = tag.attributes.get('src')
  if (!source || !/^[^\s(){}]*[./][^\s(){}]*$/.test(source)) return undefined
  const text = escapeInline(firstOf(tag, ['alt', 'title']) ?? tag.name)
  return `${tag.attributes.has('alt') ? '!' : ''}[${text}](${escapeDestination(source)})`
}

/** The blocks of Markdown that stand for an opening tag on a line of its own. */
export function blocksOf(tag: Tag, itemLabel?: string): string[] {
  const [label, target, code] = [labelOf(tag, itemLabel), linkTargetOf(tag), firstOf(tag, CODE)]
  const linked = target ? `[${label ?? escapeInline(target)}](${escapeDestination(target)})` : label
  const data = tag.kind === 'empty' ? [...tag.attributes.values()].filter((value) => DATA.test(value)) : []
  const blocks = [
    fieldLine(tag) ?? (linked && `**${linked}**`),
    mediaOf(tag),
    firstOf(tag, PROSE)?.replace(/\s+/g, ' '),
    code && /[\s.(]/.test(code) ? fencedBlock(code.replace(/^\n+|\s+$/g, ''), tagLanguageOf(tag)) : undefined,
    ...data.map((source) => fencedBlock(source, 'js')),
  ]
  return blocks.filter((block): block is string => Boolean(block))
}

/** The text that stands for a tag without children, inside a line. */
export function inlineTextOf(tag: Tag): string {
  const [label, target] = [labelOf(tag), linkTargetOf(tag)]
  return target ? `[${label ?? escapeInline(target)}](${escapeDestination(target)})` : (mediaOf(tag) ?? label ?? '')
}
