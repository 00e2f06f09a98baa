// Collects what an index knows of each page besides its terms: its language, its length, its links and its copies.
import type { PageTerms } from '../analyse/analyse-page.ts'
import { pageTargetOf } from '../analyse/links.ts'
import { ByteReader, ByteWriter } from '../format/bytes.ts'
import { PageField, PageFlag, type PageGroup, toLogScale } from '../format/layout.ts'
import { hashOf } from '../terms/hash.ts'

const MAX_GROUPS = 256
const MAX_TARGETS = 500_000
const MAX_LINKED_PASSAGES = 8000
/** A page is compared with this many earlier ones of its title. */
const MAX_COMPARED = 8
const COPY_LIKENESS = 0.8

export class PageTable {
  readonly paths: string[] = []
  readonly pageOfTarget = new Map<number, number>()
  readonly groups: (PageGroup & { pages: number })[] = []
  passages = 0
  length = 0
  readonly #fields = new ByteWriter()
  readonly #ownSections = new ByteWriter()
  /** How many pages link to each page or section. */
  readonly #inbound = new Map<number, number>()
  readonly #sketches = new ByteWriter()
  /** The first page of each set of near-copies, by a hash of its title. */
  readonly #originals = new Map<number, number[]>()
  /** The later pages of each such set, by its first page. */
  readonly #copies = new Map<number, number[]>()

  /** Gives false for a page that is a near-copy of an earlier one. */
  add(terms: PageTerms): boolean {
    const page = this.paths.length
    this.paths.push(terms.path)
    this.pageOfTarget.set(pageTargetOf(terms.path), page)
    this.passages += terms.passageHashes.length
    this.length += terms.length
    const flags = terms.flags | (terms.givesWay ? PageFlag.givesWay : 0)
    for (const byte of [this.#joinGroup(terms), toLogScale(terms.length), 0, flags]) this.#fields.byte(byte)
    this.#ownSections.varint(terms.ownSections.length / 2)
    for (let index = 0; index < terms.ownSections.length; index += 2) {
      this.#ownSections.int32(terms.ownSections[index] as number)
      this.#ownSections.varint(terms.ownSections[index + 1] as number)
    }
    for (const byte of terms.sketch) this.#sketches.byte(byte)
    return this.#isOriginal(page, terms)
  }

  addLink(target: number): void {
    const count = this.#inbound.get(target) ?? 0
    if (count > 0 || this.#inbound.size < MAX_TARGETS) this.#inbound.set(target, count + 1)
  }

  isSecondary(page: number): boolean {
    return this.groups[this.#fields.view()[page * PageField.size + PageField.group] as number]?.secondary === true
  }

  /** The `pages` part. */
  bytes(): Uint8Array {
    const writer = new ByteWriter(this.#fields.length)
    const fields = this.#fields.view().slice()
    const inbound = new Uint32Array(this.paths.length)
    for (const [target, page] of this.pageOfTarget) inbound[page] = this.#inbound.get(target) ?? 0
    for (const [page, count] of inbound.entries())
      fields[page * PageField.size + PageField.inboundLinks] = toLogScale(count)
    const depth = (page: number): number => (this.paths[page] as string).split('/').length
    // One page of each set is not marked as a copy: the one nearest the root, then with most links, then the last.
    for (const [first, later] of this.#copies) {
      const ranked = [first, ...later].sort(
        (a, b) => depth(a) - depth(b) || (inbound[b] ?? 0) - (inbound[a] ?? 0) || b - a,
      )
      for (const page of ranked.slice(1)) (fields[page * PageField.size + PageField.flags] as number) |= PageFlag.copy
    }
    for (const byte of fields) writer.byte(byte)
    this.#writeLinkedPassages(writer)
    return writer.view().slice()
  }

  #writeLinkedPassages(writer: ByteWriter): void {
    const linked: { page: number; passage: number; count: number }[] = []
    const reader = new ByteReader(this.#ownSections.view())
    for (let page = 0; !reader.isDone; page++) {
      for (let left = reader.varint(); left > 0; left--) {
        const count = this.#inbound.get(reader.int32()) ?? 0
        const passage = reader.varint()
        const last = linked.at(-1)
        if (last?.page === page && last.passage === passage) last.count += count
        else if (count > 0) linked.push({ page, passage, count })
      }
    }
    const counts = Uint32Array.from(linked, ({ count }) => count).sort()
    const tooFew = counts.at(-MAX_LINKED_PASSAGES - 1) ?? 0
    let previous = 0
    for (const { page, passage, count } of linked) {
      if (count <= tooFew) continue
      writer.varint(page - previous)
      writer.varint(passage)
      writer.byte(toLogScale(count))
      previous = page
    }
  }

  #joinGroup({ tag, rules, secondary = false }: PageTerms): number {
    const { groups } = this
    let index = groups.findIndex((each) => each.tag === tag && each.rules === rules && each.secondary === secondary)
    if (index < 0 && groups.length < MAX_GROUPS) index = groups.push({ tag, rules, secondary, pages: 0 }) - 1
    // A group's index is one byte, so once there are too many, a page joins one that is as secondary as itself.
    if (index < 0) index = groups.findIndex((each, at) => each.secondary === secondary || at === MAX_GROUPS - 1)
    const group = groups[index] as { pages: number }
    group.pages++
    return index
  }

  #isOriginal(page: number, { titleKey, secondary, tag, sketch }: PageTerms): boolean {
    // A translation or an old version is compared only with others of those in its language.
    const copyKey = secondary ? hashOf(tag, titleKey) : titleKey
    const originals = this.#originals.get(copyKey) ?? []
    const sketches = this.#sketches.view()
    const original = originals.find((other) => isCopy(sketch, sketches.subarray(other * sketch.length)))
    if (original === undefined) this.#originals.set(copyKey, [...originals.slice(1 - MAX_COMPARED), page])
    else if (this.#copies.has(original)) this.#copies.get(original)?.push(page)
    else this.#copies.set(original, [page])
    return original === undefined
  }
}

function isCopy(sketch: Uint8Array, other: Uint8Array): boolean {
  let [used, same] = [0, 0]
  for (const [index, byte] of sketch.entries()) {
    if (byte || other[index]) used++
    if (byte && byte === other[index]) same++
  }
  return used > 0 && same >= COPY_LIKENESS * used
}
