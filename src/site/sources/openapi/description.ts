// An OpenAPI description with the files that it refers to. References are followed on use, and never copied.
import { decodePath, lastSegment } from '../../paths.ts'
import { DescriptionError, MAX_BYTES, parseFile } from './parse.ts'
import { type Fields, isObject, objectOf, valueText } from './values.ts'

export interface DescriptionFiles {
  /** The path on this site that `reference` names in the file at `from`; undefined when that is off the site. */
  resolve(reference: string, from: string): string | undefined
  /** A file's text, if the site has that file. */
  read(path: string): Promise<string | undefined>
}

interface Reference {
  /** The path of the file that it leads to. */
  readonly file?: string
  readonly fragment: string
  /** Where it stands, as a path with a JSON Pointer. */
  readonly place: string
}

const MAX_FILES = 5000
const MAX_REFERENCE_CHAIN = 100
/** Writing the pages may take this many steps, and `STEPS_PER_OBJECT` more for each object in the files. */
const BASE_STEPS = 100_000
const STEPS_PER_OBJECT = 30

export class Description {
  /** What is wrong with it, each with its place. */
  readonly problems = new Set<string>()
  readonly path: string
  readonly #files = new Map<string, unknown>()
  readonly #anchors = new Map<string, Fields>()
  readonly #references = new Map<object, Reference>()
  #steps = BASE_STEPS

  private constructor(path: string) {
    this.path = path
  }

  static async load(path: string, text: string, files: DescriptionFiles): Promise<Description> {
    const description = new Description(path)
    const wanted = new Set([path])
    let length = 0
    for (const file of wanted) {
      const source = file === path ? text : await files.read(file)
      length += source?.length ?? 0
      if (wanted.size > MAX_FILES || length > MAX_BYTES)
        throw new DescriptionError(`${path}: it refers to more than ${MAX_FILES} files or ${MAX_BYTES / 2 ** 20} MiB`)
      try {
        if (source !== undefined) description.#add(file, parseFile(source, file), files, wanted)
      } catch (error) {
        if (file === path || !(error instanceof DescriptionError)) throw error
        description.problems.add(error.message)
      }
      if (file === path) description.#checkVersion()
    }
    return description
  }

  get root(): Fields {
    return objectOf(this.#files.get(this.path))
  }

  get isSwagger(): boolean {
    return this.root.openapi === undefined
  }

  /** What a node's `$ref` leads to, with the name that it has there. Undefined when it leads nowhere. */
  target(node: Fields): { value: unknown; name: string } | undefined {
    const { file, fragment = '', place } = this.#references.get(node) ?? {}
    const keys = fragment.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    let value = keys[0] ? this.#anchors.get(`${file}#${fragment}`) : this.#files.get(file ?? '')
    for (const key of fragment === '/' ? [] : keys.slice(1)) {
      value = typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined
    }
    if (value !== undefined)
      return { value, name: keys.at(-1) || decodePath(lastSegment(file ?? '')).replace(/\.\w+$/, '') }
    const reason = file ? 'leads nowhere' : 'is not followed, as it leaves the site'
    this.problems.add(`${place}: the $ref ${JSON.stringify(node.$ref)} ${reason}`)
    return undefined
  }

  /** The object that a value is or refers to. What stands beside a `$ref` wins over what it leads to. */
  follow(value: unknown): Fields {
    let node = objectOf(value)
    let beside: Fields = {}
    for (let count = 0; this.#references.has(node); count++) {
      const { $ref: _, ...rest } = node
      beside = { ...rest, ...beside }
      if (count === MAX_REFERENCE_CHAIN)
        this.problems.add(`${this.#references.get(node)?.place}: the $ref leads in a circle`)
      node = count === MAX_REFERENCE_CHAIN ? {} : objectOf(this.target(node)?.value)
    }
    return Object.keys(beside).length > 0 ? { ...node, ...beside } : node
  }

  /** Counts work, so that a small file whose references multiply is refused before it takes long. */
  spend(steps = 1): void {
    this.#steps -= steps
    if (this.#steps < 0) throw new DescriptionError(`${this.path}: its references expand to far more than its own size`)
  }

  #checkVersion(): void {
    const version = valueText(this.root.openapi ?? this.root.swagger)
    if (/^[23](?:\.|$)/.test(version)) return
    const reason = version ? `version ${version} is not supported` : 'it has no "openapi" or "swagger" field'
    throw new DescriptionError(`${this.path}: this is no OpenAPI 2.0 to 3.2 description: ${reason}`)
  }

  /** Keeps a file, notes its references, and adds the files that they lead to to `wanted`. */
  #add(file: string, content: unknown, files: DescriptionFiles, wanted: Set<string>): void {
    this.#files.set(file, content)
    const trail: string[] = []
    const seen = new Set<object>()
    const visit = (node: unknown): void => {
      if (typeof node !== 'object' || node === null || seen.has(node)) return
      seen.add(node)
      if (isObject(node) && typeof node.$anchor === 'string') this.#anchors.set(`${file}#${node.$anchor}`, node)
      if (isObject(node) && typeof node.$ref === 'string') {
        const [address, ...fragment] = node.$ref.split('#')
        const target = address ? files.resolve(address, file) : file
        const place = `${file}#/${trail.map((key) => key.replaceAll('~', '~0').replaceAll('/', '~1')).join('/')}`
        this.#references.set(node, { file: target, fragment: decodePath(fragment.join('#')), place })
        if (target) wanted.add(target)
      }
      for (const [key, child] of Object.entries(node)) {
        trail.push(key)
        visit(child)
        trail.pop()
      }
    }
    visit(content)
    this.#steps += STEPS_PER_OBJECT * seen.size
  }
}
