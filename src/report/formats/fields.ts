// A log's values can be of any type, so each is checked as it is read.

/** A JSON object, or a row whose columns have names. */
export type LogFields = { readonly [name: string]: unknown }

export function asFields(value: unknown): LogFields | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as LogFields) : undefined
}

/** A string, or the first of a list of them, which is how Caddy and Vercel write a header. */
export function asText(value: unknown): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value
  return typeof first === 'string' ? first : undefined
}

/** A whole number from 0 up, which some log pipelines turn into a string. */
export function asCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined
}
