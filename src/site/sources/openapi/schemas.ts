// A schema with its `$ref` and `allOf` merged into one object.
import type { Description } from './description.ts'
import { type Fields, isObject, listOf, objectOf } from './values.ts'

/** What a schema holds. Those that differ only in keywords such as `description` share one. */
export interface Shape {
  /** Its name in the description, if it has one. */
  name?: string
  readonly properties: Map<string, unknown>
  readonly required: Set<string>
  /** Its `oneOf` and `anyOf` lists. */
  readonly choices: { readonly isExclusive: boolean; readonly options: readonly unknown[] }[]
}

export interface Schema {
  readonly keywords: Fields
  readonly shape: Shape
}

const MAX_DEPTH = 100

const newShape = (): Shape => ({ properties: new Map(), required: new Set(), choices: [] })
const isEmpty = ({ properties, required, choices }: Shape): boolean =>
  properties.size + required.size + choices.length === 0
const isBareType = (option: unknown): boolean => Object.keys(objectOf(option)).join() === 'type'
const ANY: Schema = { keywords: {}, shape: newShape() }

export class Schemas {
  readonly #description: Description
  readonly #merged = new Map<object, Schema>()
  readonly #sizes = new Map<Shape, number>()

  constructor(description: Description) {
    this.#description = description
  }

  of(node: unknown, depth = 0): Schema {
    if (!isObject(node) || depth > MAX_DEPTH) return ANY
    const known = this.#merged.get(node)
    if (known) return known
    // A schema that is part of itself adds nothing the second time.
    this.#merged.set(node, ANY)
    const schema = this.#merge(node, depth + 1)
    this.#merged.set(node, schema)
    return schema
  }

  /** The schema of what a list or a map holds, however deep; else the schema itself. */
  innermost(schema: Schema): Schema {
    let inner = schema
    for (let depth = 0; depth < 5 && isEmpty(inner.shape); depth++) {
      const held = inner.keywords.items ?? inner.keywords.additionalProperties
      if (!isObject(held)) break
      inner = this.of(held)
    }
    return inner
  }

  /** About how many lines all its fields take. */
  sizeOf(shape: Shape, depth = 0): number {
    const known = this.#sizes.get(shape)
    if (known !== undefined || depth > MAX_DEPTH) return known ?? 0
    this.#sizes.set(shape, 0)
    const parts = [...shape.properties.values(), ...shape.choices.flatMap(({ options }) => options)]
    const size = parts.reduce<number>(
      (sum, part) => sum + 1 + this.sizeOf(this.innermost(this.of(part)).shape, depth + 1),
      0,
    )
    this.#sizes.set(shape, size)
    return size
  }

  #merge(node: Fields, depth: number): Schema {
    const { $ref, allOf, oneOf, anyOf, properties, required, ...rest } = node
    const keywords = { ...rest } as Record<string, unknown>
    const own = newShape()
    for (const [name, property] of Object.entries(objectOf(properties))) own.properties.set(name, property)
    for (const name of listOf(required)) own.required.add(String(name))
    const parts = listOf(allOf).map((part) => this.of(part, depth))
    if (typeof $ref === 'string') parts.unshift(this.#referredTo(node, depth))
    for (const list of [oneOf, anyOf]) {
      // "This or null" is how OpenAPI 3.1 writes a nullable schema.
      const options = listOf(list).filter((option) => objectOf(option).type !== 'null')
      if (options.length < listOf(list).length) keywords.nullable = true
      if (options.length === 1) parts.push(this.of(options[0], depth))
      else if (options.length > 1 && options.every(isBareType))
        keywords.type = options.flatMap((each) => objectOf(each).type)
      else if (options.length > 1) own.choices.push({ isExclusive: list === oneOf, options })
    }
    const shapes = [...new Set([...parts.map(({ shape }) => shape), own])].filter((shape) => !isEmpty(shape))
    return {
      keywords: Object.assign({}, ...parts.map((part) => part.keywords), keywords),
      shape: shapes.length > 1 ? this.#joined(shapes) : (shapes[0] ?? own),
    }
  }

  #referredTo(node: Fields, depth: number): Schema {
    const target = this.#description.target(node)
    if (!target) return { ...ANY, keywords: { description: 'Its schema is missing from the description.' } }
    const schema = this.of(target.value, depth)
    if (!isEmpty(schema.shape) && !/^(?:\d+|schema|items)$/.test(target.name)) schema.shape.name ??= target.name
    return schema
  }

  #joined(shapes: readonly Shape[]): Shape {
    const joined = newShape()
    for (const { properties, required, choices } of shapes) {
      this.#description.spend(properties.size + required.size + choices.length)
      for (const [name, property] of properties) {
        const earlier = joined.properties.get(name)
        // A reference replaces what it refines. Merging the two could go on for ever in a recursive schema.
        const replaces = earlier === undefined || earlier === property || '$ref' in objectOf(property)
        joined.properties.set(name, replaces ? property : { allOf: [earlier, property] })
      }
      for (const name of required) joined.required.add(name)
      joined.choices.push(...choices.filter((choice) => !joined.choices.includes(choice)))
    }
    return joined
  }
}
