// A description is a user's file, so any value in it may be missing or of the wrong type.

export type Fields = Readonly<Record<string, unknown>>

const NO_FIELDS: Fields = Object.freeze({})

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)

export const objectOf = (value: unknown): Fields => (isObject(value) ? value : NO_FIELDS)

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : [])

/** An object's entries without its `x-` extensions. */
export const entriesOf = (value: unknown): [string, unknown][] =>
  Object.entries(objectOf(value)).filter(([key]) => !key.startsWith('x-'))

/** YAML reads `2024-01-31` as a date, which a description always means as text. */
const dateText = (date: Date): string => date.toISOString().replace('T00:00:00.000Z', '').replace('.000Z', 'Z')

/** A scalar as text, and '' for anything else. */
export function valueText(value: unknown): string {
  if (value instanceof Date) return dateText(value)
  return value === undefined || typeof value === 'object' ? '' : String(value).trim()
}

export function jsonOf(value: unknown, indent = 0): string {
  function withDates(this: Fields, key: string, written: unknown): unknown {
    const original = this[key]
    return original instanceof Date ? dateText(original) : written
  }
  return JSON.stringify(value, withDates, indent) ?? 'null'
}

/** A value as it is written in a URL, a header or a form. */
export const plainValue = (value: unknown): string =>
  typeof value === 'object' && !(value instanceof Date) ? jsonOf(value) : valueText(value)

/** A name that is safe as a file's name and in a URL, and differs from all in `taken` in more than its case. */
export function uniqueName(wanted: string, taken: Map<string, number>): string {
  const name =
    wanted
      .replace(/[^A-Za-z\d_]+/g, '-')
      .slice(0, 100)
      .replace(/^-|-$/g, '') || 'unnamed'
  const count = taken.get(name.toLowerCase()) ?? 0
  taken.set(name.toLowerCase(), count + 1)
  return count === 0 ? name : uniqueName(`${name.slice(0, 90)}-${count + 1}`, taken)
}
