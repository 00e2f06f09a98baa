// A schema's fields as a nested list. A large schema inside another is named and linked to.
import { escapeInline } from '../../../markdown/escape.ts'
import { markdownLink } from '../../text.ts'
import type { Description } from './description.ts'
import type { Schema, Schemas, Shape } from './schemas.ts'
import { isObject, listOf, objectOf, valueText } from './values.ts'
import { code, exampleSentence, itemProse, limitsOf } from './wording.ts'

/** What the pages of one description share. */
export interface Api {
  readonly description: Description
  readonly schemas: Schemas
  /** What a server's URL starts with if the description gives only its path. */
  readonly origin: string
  /** Gives the URL of a schema's own page. A schema gets a page only if this is called for it. */
  schemaUrl(schema: Schema, name: string): string
}

/** A request leaves out what is read-only, and a response what is write-only. */
export type Direction = 'request' | 'response' | 'both'

/** The most lines that a nested schema may take in place. A caller needs more of the request than of the response. */
const MAX_LINES: Readonly<Record<Direction, { named: number; unnamed: number }>> = {
  request: { named: 30, unnamed: 80 },
  response: { named: 8, unnamed: 30 },
  both: { named: 8, unnamed: 30 },
}

const hasFields = ({ properties, choices }: Shape): boolean => properties.size + choices.length > 0
const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ')

/** Writes the fields of one part of a page, and each named schema there once. */
export class FieldList {
  readonly #api: Api
  readonly #direction: Direction
  readonly #written = new Set<Shape>()

  constructor(api: Api, direction: Direction) {
    this.#api = api
    this.#direction = direction
  }

  /** A whole body: a sentence with its type, then its fields, however many they are. */
  body(schema: Schema): { type: string; notes: string; fields: string } {
    const { shape } = this.#api.schemas.innermost(schema)
    this.#written.add(shape)
    const type = this.#typeOf(schema, shape.name && `object ${code(shape.name)}`)
    return { type, notes: this.#notes(schema), fields: this.#fields(shape) }
  }

  /** One list item. `label` is Markdown, and `name` would name the schema's own page. */
  item(label: string, name: string, schema: Schema, flags: readonly (string | false)[] = [], isLinked = false): string {
    const { description, schemas, schemaUrl } = this.#api
    const inner = schemas.innermost(schema)
    const { shape } = inner
    const limit = isLinked && shape.name ? 0 : MAX_LINES[this.#direction][shape.name ? 'named' : 'unnamed']
    const isRepeated = hasFields(shape) && this.#written.has(shape)
    let objectName = shape.name && `object ${code(shape.name)}`
    let fields = ''
    if (isRepeated && objectName) objectName += ' as above'
    else if (hasFields(shape) && (isRepeated || schemas.sizeOf(shape) > limit)) {
      const title = shape.name ?? (valueText(inner.keywords.title) || name)
      objectName = `object ${markdownLink(title, schemaUrl(inner, title))}`
    } else {
      this.#written.add(shape)
      fields = this.#fields(shape)
      if (!shape.name) this.#written.delete(shape)
    }
    const { keywords } = schema
    const marks = [
      this.#typeOf(schema, objectName),
      ...flags,
      keywords.deprecated === true && 'deprecated',
      this.#direction === 'both' &&
        (keywords.readOnly === true ? 'read-only' : keywords.writeOnly === true && 'write-only'),
    ]
    const notes = this.#notes(schema)
    const line = `${label} (${marks.filter(Boolean).join(', ')})${notes && `: ${notes}`}`
    description.spend(1 + (line.length >> 6))
    return `- ${indented(fields ? `${line}\n${fields}` : line).slice(2)}`
  }

  #fields({ properties, required, choices }: Shape): string {
    const { schemas } = this.#api
    const hidden = { request: 'readOnly', response: 'writeOnly', both: '' }[this.#direction]
    const lines = [...properties].flatMap(([name, node]) => {
      const schema = schemas.of(node)
      return schema.keywords[hidden] === true
        ? []
        : this.item(code(name), name, schema, [required.has(name) && 'required'])
    })
    const others = [...required].filter((name) => !properties.has(name))
    if (others.length > 0) lines.push(`- Requires ${others.map(code).join(', ')}.`)
    for (const { isExclusive, options } of choices) {
      const items = options.map((option, at) => {
        const schema = schemas.of(option)
        const title = valueText(schema.keywords.title)
        return this.item(escapeInline(title) || `Option ${at + 1}`, title || 'option', schema)
      })
      lines.push(`- ${isExclusive ? 'Exactly one' : 'One or more'} of:\n${indented(items.join('\n'))}`)
    }
    return lines.join('\n')
  }

  #notes(schema: Schema): string {
    const { keywords } = schema
    const items = isObject(keywords.items) ? this.#api.schemas.of(keywords.items).keywords : {}
    const itemLimits = limitsOf(items).join(' ')
    const { propertyName, mapping } = objectOf(keywords.discriminator)
    const kinds = Object.entries(objectOf(mapping)).map(
      ([value, to]) => `${code(value)} for ${code(valueText(to).split('/').at(-1))}`,
    )
    const rules = [
      ...limitsOf(keywords),
      itemLimits && `Each item: ${itemLimits}`,
      valueText(propertyName) &&
        `${code(propertyName)} says which kind it is${kinds.length > 0 ? `: ${kinds.join(', ')}` : ''}.`,
      this.#direction === 'request' && exampleSentence(keywords),
    ].filter(Boolean)
    const text = itemProse(keywords.description ?? items.description)
    return [text, rules.join(' ')].filter(Boolean).join(text.includes('\n') ? '\n\n' : ' ')
  }

  /** Such as "array of string or null". `objectName` stands for the object at its core. */
  #typeOf(schema: Schema, objectName: string | undefined, depth = 0): string {
    const { keywords, shape } = schema
    const { schemas } = this.#api
    const inner = (node: unknown): string => (depth < 5 ? this.#typeOf(schemas.of(node), objectName, depth + 1) : 'any')
    const stated = [keywords.type].flat().map(valueText).filter(Boolean)
    const [sample] = 'const' in keywords ? [keywords.const] : listOf(keywords.enum)
    const implied = keywords.items ? 'array' : hasFields(shape) || keywords.additionalProperties ? 'object' : ''
    const types = (stated.length > 0 ? stated : [implied || (sample === undefined ? 'any' : typeof sample)]).map(
      (type) => {
        if (type === 'array' && keywords.prefixItems)
          return `array [${listOf(keywords.prefixItems).map(inner).join(', ')}]`
        if (type === 'array') return keywords.items ? `array of ${inner(keywords.items)}` : type
        const format = type === 'null' ? '' : valueText(keywords.format ?? keywords.contentMediaType)
        if (type !== 'object') return escapeInline(format ? `${type} as ${format}` : type)
        if (!hasFields(shape) && isObject(keywords.additionalProperties))
          return `map of ${inner(keywords.additionalProperties)}`
        const isChoice = stated.length === 0 && shape.properties.size === 0 && shape.choices.length > 0
        return isChoice ? (objectName?.replace(/^object /, '') ?? 'a choice') : (objectName ?? type)
      },
    )
    const isNullable = (keywords.nullable === true || keywords['x-nullable'] === true) && !types.includes('null')
    return [...types, ...(isNullable ? ['null'] : [])].join(' or ')
  }
}
