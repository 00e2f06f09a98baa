// Values for an example call: those of the description if it has any, or else the smallest valid ones.
import type { Api } from './fields.ts'
import type { Schema } from './schemas.ts'
import { type Fields, listOf, objectOf, valueText } from './values.ts'
import { exampleOf } from './wording.ts'

const FORMATS: Readonly<Record<string, string>> = {
  date: '2025-01-31',
  'date-time': '2025-01-31T12:00:00Z',
  email: 'user@example.com',
  uri: 'https://example.com/',
  url: 'https://example.com/',
  uuid: '123e4567-e89b-42d3-a456-426614174000',
}
const MAX_DEPTH = 6
/** A body with no required field shows this many of its others. */
const OPTIONAL_FIELDS = 3

/** Stands for a value that the caller must fill in. */
export const placeholder = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, '_').toUpperCase() || 'VALUE'

/** The example of a parameter or of a media type, if it has one. */
export function statedExample({ description }: Api, holder: Fields): unknown {
  const { value, dataValue } = description.follow(Object.values(objectOf(holder.examples))[0])
  return holder.example ?? holder['x-example'] ?? dataValue ?? value
}

export function sampleOf(api: Api, { keywords, shape }: Schema, name: string, depth = 0): unknown {
  const { description, schemas } = api
  description.spend()
  const stated = keywords.const ?? exampleOf(keywords) ?? keywords.default ?? listOf(keywords.enum)[0]
  if (stated !== undefined) return stated
  const type = [keywords.type].flat().find((each) => each !== 'null')
  if (type === 'array' || keywords.items)
    return depth < MAX_DEPTH ? [sampleOf(api, schemas.of(keywords.items), name, depth + 1)] : []
  if (type === 'boolean') return true
  if (type === 'integer' || type === 'number') return sampleNumber(keywords)
  const option = shape.choices[0] && depth < MAX_DEPTH ? schemas.of(shape.choices[0].options[0]) : undefined
  if (shape.properties.size === 0 && option) return sampleOf(api, option, name, depth + 1)
  if (shape.properties.size === 0 && type !== 'object') return FORMATS[valueText(keywords.format)] ?? placeholder(name)
  if (depth >= MAX_DEPTH) return {}

  const properties = [...shape.properties, ...(option?.shape.properties ?? [])]
    .map(([key, node]) => [key, schemas.of(node)] as const)
    .filter(([, schema]) => schema.keywords.readOnly !== true)
  const required = properties.filter(([key]) => shape.required.has(key) || option?.shape.required.has(key))
  const simple = properties.filter(([, schema]) => schemas.innermost(schema).shape.properties.size === 0)
  const shown =
    required.length > 0 ? required : (simple.length > 0 ? simple : properties.slice(0, 1)).slice(0, OPTIONAL_FIELDS)
  const sample = Object.fromEntries(shown.map(([key, schema]) => [key, sampleOf(api, schema, key, depth + 1)]))
  return { ...sample, ...discriminatorOf(keywords, option ?? { keywords, shape }) }
}

/** The field that says which of a schema's kinds the sample is. */
function discriminatorOf({ discriminator }: Fields, { shape }: Schema): Fields {
  const { propertyName, mapping } = objectOf(discriminator)
  const mapped = Object.entries(objectOf(mapping)).find(
    ([, target]) => valueText(target).split('/').at(-1) === shape.name,
  )
  const value = mapping ? mapped?.[0] : shape.name
  return valueText(propertyName) && value ? { [valueText(propertyName)]: value } : {}
}

function sampleNumber({ minimum, maximum, exclusiveMinimum: above, multipleOf }: Fields): number {
  const least = typeof above === 'number' ? above + 1 : Number(minimum ?? 1) + (above === true ? 1 : 0)
  const step = Number(multipleOf) || 0
  return Math.min(step ? Math.ceil(least / step) * step : least, Number(maximum ?? Number.POSITIVE_INFINITY))
}
