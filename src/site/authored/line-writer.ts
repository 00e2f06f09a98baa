/** An element whose children are being written. */
export interface OpenComponent {
  readonly name: string
  /** The indentation that its children get. */
  readonly indent: number
  /** The extra indentation of its first child in the source, which is removed from all its children. */
  extraIndent?: number
  /** The labels that its next tabs take. */
  readonly itemLabels?: string[]
  /** For a block that ends where its indentation does: the indentation of its opening line in the source. */
  readonly endsAtIndent?: number
}

export const indentOf = (line: string): number => line.length - line.trimStart().length

/** Collects lines, and removes the indentation that only shows which element they are in. */
export class LineWriter {
  readonly containers: OpenComponent[] = []
  readonly #lines: string[] = []
  #wantsGap = false

  /** The indentation that a source line gets in the output. */
  indentFor(line: string): string {
    const container = this.containers.at(-1)
    const indent = indentOf(line)
    if (!container) return line.slice(0, indent)
    container.extraIndent ??= Math.max(0, indent - container.indent)
    const missing = ' '.repeat(Math.max(0, container.indent - indent))
    return missing + line.slice(Math.max(0, Math.min(container.extraIndent, indent - container.indent)), indent)
  }

  /** Adds a line as it is, even an empty one. */
  add(line: string): void {
    if (this.#wantsGap && this.#lines.length > 0) this.#lines.push('')
    this.#wantsGap = false
    this.#lines.push(line)
  }

  /** Puts one empty line before the next. */
  gap(): void {
    this.#wantsGap = true
  }

  addBlock(indent: string, block: string): void {
    this.gap()
    for (const line of block.split('\n')) this.add(line && indent + line)
    this.gap()
  }

  close(name: string): void {
    const at = this.containers.findLastIndex((container) => container.name === name)
    if (at >= 0) this.containers.length = at
  }

  toString(): string {
    return this.#lines.join('\n')
  }
}
