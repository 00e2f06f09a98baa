import { LRUCache } from 'lru-cache'
import { isForVisitor } from './page-request.ts'

/** The indexer asks for a page's Markdown right after the page, so few need to be kept. */
const MAX_KEPT_FOR_INDEX = 256

const indexKey = ({ url }: Request, path: string): string => new URL(url).origin + path

/** Remembers the page.md of each page that was just requested. Only a page's response tells which route rendered it. */
export class RecentPageFiles {
  readonly #forVisitors = new WeakMap<Request, Map<string, string>>()
  readonly #forIndex = new LRUCache<string, string>({ max: MAX_KEPT_FOR_INDEX })

  /** `owner` is the visitor's request, or any request of the index. */
  set(owner: Request, path: string, text: string | undefined): void {
    // Setting `undefined` deletes the entry.
    if (!isForVisitor(owner)) this.#forIndex.set(indexKey(owner, path), text)
    else if (text !== undefined)
      this.#forVisitors.set(owner, (this.#forVisitors.get(owner) ?? new Map()).set(path, text))
  }

  get(owner: Request, path: string): string | undefined {
    return isForVisitor(owner) ? this.#forVisitors.get(owner)?.get(path) : this.#forIndex.get(indexKey(owner, path))
  }
}
