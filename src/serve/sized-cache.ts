/** A least-recently-used cache that is bounded by the size of its values, which differ a thousandfold. */
export class SizedCache<Value> {
  readonly #items = new Map<string, { value: Value; size: number }>()
  readonly #capacity: number
  #size = 0

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  get(key: string): Value | undefined {
    const item = this.#items.get(key)
    if (item && this.#items.delete(key)) this.#items.set(key, item)
    return item?.value
  }

  set(key: string, value: Value, size: number): void {
    if (size > this.#capacity) return
    this.#size -= this.#items.get(key)?.size ?? 0
    this.#items.delete(key)
    this.#items.set(key, { value, size })
    this.#size += size
    for (const [oldest, item] of this.#items) {
      if (this.#size <= this.#capacity) break
      this.#items.delete(oldest)
      this.#size -= item.size
    }
  }
}
