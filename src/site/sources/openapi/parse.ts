import { parseYAML } from 'confbox/yaml'
import { messageOf } from '../../../http/failure.ts'
import { figure } from '../../text.ts'

/** GitHub's description, one of the largest, has 13 MB. */
export const MAX_BYTES = 50 * 2 ** 20
/** How many values YAML's aliases may add to a file. */
const MAX_ALIASED_VALUES = 2_000_000
const MAX_DEPTH = 200

/** The description is broken, and the message says where. Reading it again would not help. */
export class DescriptionError extends Error {}

/** Parses JSON or YAML. */
export function parseFile(text: string, path: string): unknown {
  if (text.length > MAX_BYTES) throw new DescriptionError(`${path}: it is larger than ${figure(MAX_BYTES)} bytes`)
  const value = parseEither(text, path)
  const sizes = new Map<object, number>()
  const sizeOf = (node: unknown, depth: number): number => {
    if (typeof node !== 'object' || node === null) return 1
    if (depth > MAX_DEPTH) throw new DescriptionError(`${path}: it is nested more than ${MAX_DEPTH} levels deep`)
    const size = sizes.get(node) ?? Object.values(node).reduce((sum: number, each) => sum + sizeOf(each, depth + 1), 1)
    sizes.set(node, size)
    return size
  }
  if (sizeOf(value, 0) <= text.length + MAX_ALIASED_VALUES) return value
  throw new DescriptionError(`${path}: its aliases expand to more than ${figure(MAX_ALIASED_VALUES)} values`)
}

function parseEither(text: string, path: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // JSON is YAML too, and this parser's errors have a line and a column.
  }
  try {
    return parseYAML(text, { json: true })
  } catch (error) {
    const { mark, reason } = error as { mark?: { line: number; column: number }; reason?: string }
    const place = mark ? `${path}:${mark.line + 1}:${mark.column + 1}` : path
    throw new DescriptionError(`${place}: ${reason ?? messageOf(error)}`)
  }
}
