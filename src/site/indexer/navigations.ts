const MAX_COUNT = 200
const MAX_CHARACTERS = 8_000_000

/** Keeps the distinct menus of the earliest pages. The result does not depend on the order in which pages are read. */
export class Navigations {
  readonly #kept = new Map<string, { json: string; position: number }>()
  #characters = 0
  #isFull = false

  add(digest: string, json: string, position: number): void {
    const known = this.#kept.get(digest)
    if (known) {
      known.position = Math.min(known.position, position)
      return
    }
    this.#kept.set(digest, { json, position })
    this.#characters += json.length
    while (this.#kept.size > MAX_COUNT || this.#characters > MAX_CHARACTERS) {
      const [latest, { json: dropped }] = [...this.#kept].reduce((a, b) => (b[1].position > a[1].position ? b : a))
      this.#kept.delete(latest)
      this.#isFull = true
      this.#characters -= dropped.length
    }
  }

  /** Whether a new menu from the page at this position would be kept if it were added now. */
  mayKeep(position: number): boolean {
    return !this.#isFull || [...this.#kept.values()].some((each) => each.position > position)
  }

  /** The menus as JSON by their digests, in the order of their pages. */
  inOrder(): Map<string, string> {
    const sorted = [...this.#kept].sort(([, a], [, b]) => a.position - b.position)
    return new Map(sorted.map(([digest, { json }]) => [digest, json]))
  }
}
