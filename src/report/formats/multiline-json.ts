/** Longer objects are not held in memory. */
const MAX_LENGTH = 8 * 1024 * 1024

/**
 * Joins the lines of an indented JSON object, as `wrangler tail` and `gcloud logging read` print them. The indentation
 * shows where one ends, so an object that was cut off does not swallow those after it.
 */
export class MultilineJson {
  #lines: string[] = []
  #length = 0
  /** The column of the opening brace, or -1 between objects. */
  #indent = -1

  get isOpen(): boolean {
    return this.#indent >= 0
  }

  /** Starts an object at a line that holds only its opening brace. */
  open(line: string): void {
    this.#indent = indentOf(line.replace('\ufeff', ''))
    this.#lines = ['{']
    this.#length = 0
  }

  /** Whether a line belongs to the open object. */
  continuesWith(line: string): boolean {
    const indent = indentOf(line)
    return indent < 0 || indent > this.#indent || line[indent] === '}' || line[indent] === '"'
  }

  /** Adds the object's next line. Returns the whole text once the object is complete. */
  add(line: string): string | undefined {
    this.#length += line.length + 1
    if (this.#length <= MAX_LENGTH) this.#lines.push(line)
    const indent = indentOf(line)
    return indent <= this.#indent && line[indent] === '}' ? this.close() : undefined
  }

  /** Ends the object, and gives the text so far. */
  close(): string {
    this.#indent = -1
    return this.#lines.splice(0).join('').trim()
  }
}

const indentOf = (line: string): number => line.search(/\S/)
