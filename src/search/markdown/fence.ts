// The lines that open and close a fenced code block, for text that is cut inside one.

export interface FenceLines {
  readonly opening: string
  /** What each further line starts with: the indentation, and the markers of the quotes around the block. */
  readonly indent: string
  readonly closing: string
}

const MAX_LINE = 100

/** `start` is the offset of a block that the parser has found to be a fence. */
export function fenceLinesAt(markdown: string, start: number): FenceLines {
  const [line = ''] = markdown.slice(start, start + MAX_LINE).split('\n', 1)
  const [, prefix = '', marks = '```'] = /^([^`~]*)(`+|~+)/.exec(line) ?? []
  const indent = prefix.replace(/[^\s>]/g, ' ')
  return { opening: line.replace(/[\uD800-\uDBFF]$/, '').trimEnd(), indent, closing: indent + marks }
}
