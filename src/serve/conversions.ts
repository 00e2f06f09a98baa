import { type PageContent, type PageSource, readPage } from '../site/page.ts'
import { digest } from './digest.ts'
import { busy } from './failure.ts'
import type { PageWorkers } from './host.ts'
import { type Rendered, type RenderJob, renderPage } from './render.ts'
import { SizedCache } from './sized-cache.ts'

const CACHE_BYTES = 32 * 2 ** 20
/** What an entry costs beside its text. It also bounds the count of small entries. */
const ENTRY_BYTES = 8192
const MAX_PENDING = 256

/** Conversions, cached by content and shared between the requests that want the same one at once. */
export class Conversions {
  readonly #cache = new SizedCache<Rendered>(CACHE_BYTES)
  readonly #pending = new Map<string, Promise<Rendered>>()
  readonly #workers?: PageWorkers

  constructor(workers?: PageWorkers) {
    this.#workers = workers
  }

  async render(job: RenderJob): Promise<Rendered> {
    const { html, authored, ...rest } = job
    const source = authored === undefined ? html : new TextEncoder().encode(authored)
    const key = `${source && (await digest(source))} ${authored === undefined} ${JSON.stringify(rest)}`
    const known = this.#cache.get(key) ?? this.#pending.get(key)
    if (known) return known
    if (this.#pending.size >= MAX_PENDING) throw busy()
    const result = (this.#workers ? this.#workers.render(job) : renderPage(job))
      .then((rendered) => {
        // The page's own strings are slices that would keep all its HTML alive.
        const kept = { ...rendered, page: structuredClone(rendered.page) }
        this.#cache.set(key, kept, rendered.body.length + 2 * key.length + ENTRY_BYTES)
        return kept
      })
      .finally(() => this.#pending.delete(key))
    this.#pending.set(key, result)
    return result
  }

  /** Reads a page for the index, which would only flush the cache. */
  async read(source: PageSource): Promise<PageContent> {
    if (this.#workers) return this.#workers.read(source)
    // Without this, a crawl of an in-process application would never let another request in.
    await new Promise((resolve) => setTimeout(resolve))
    return readPage(source)
  }
}
