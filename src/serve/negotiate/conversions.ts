import { LRUCache } from 'lru-cache'
import { sameBytes } from '../../http/bytes.ts'
import { busy } from '../../http/failure.ts'
import { type Rendered, type RenderJob, renderPage } from '../../site/page/render.ts'
import type { PageWorkers } from '../host.ts'

const CACHE_BYTES = 48 * 2 ** 20
/** The bytes that are counted for each entry besides its text. This also limits the number of small entries. */
const ENTRY_BYTES = 8192
const MAX_PENDING = 256

/** A conversion, done or under way, with the content that it was made from. */
interface Conversion {
  readonly html?: Uint8Array
  readonly authored?: string
  readonly result: Promise<Rendered>
}

/**
 * Conversions, cached by content and shared between the requests that want the same one at once. The content is
 * kept and compared, which is faster than hashing it and leaves no room for a collision.
 */
export class Conversions {
  readonly #cache = new LRUCache<string, Conversion>({ maxSize: CACHE_BYTES })
  readonly #pending = new Set<Conversion & { readonly key: string }>()
  readonly #workers?: PageWorkers

  constructor(workers?: PageWorkers) {
    this.#workers = workers
  }

  async render(job: RenderJob): Promise<Rendered> {
    const { html, authored, ...rest } = job
    const size = html?.length ?? 2 * (authored?.length ?? 0)
    const key = `${size} ${JSON.stringify(rest)}`
    const isSame = (other?: Conversion): boolean =>
      other !== undefined && other.authored === authored && sameBytes(other.html, html)
    const cached = this.#cache.get(key)
    const known = isSame(cached) ? cached : [...this.#pending].find((other) => other.key === key && isSame(other))
    if (known) return known.result
    if (this.#pending.size >= MAX_PENDING) throw busy()

    // The page's strings are copied, because they are slices that would keep all of its text in memory.
    const result = (this.#workers ? this.#workers.render(job) : renderPage(job)).then((rendered) => ({
      ...rendered,
      page: structuredClone(rendered.page),
    }))
    const conversion = { key, html, authored, result }
    this.#pending.add(conversion)
    const rendered = await result.finally(() => this.#pending.delete(conversion))
    this.#cache.set(key, conversion, { size: size + rendered.body.length + 2 * key.length + ENTRY_BYTES })
    return rendered
  }
}
