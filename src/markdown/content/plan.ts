import type { Node } from '../html/tree.ts'

/** What an element is on this page, where its name does not say. */
export const Role = {
  none: 0,
  dropped: 1,
  callout: 2,
  /** The title of a callout, a tab or the like. */
  title: 3,
  tabPanel: 4,
  math: 5,
  noteReference: 6,
  note: 7,
  signature: 8,
  diagram: 9,
  codeBlock: 10,
  heading: 11,
  styledTable: 12,
  /** Text with TeX in it, which a script turns into formulas. */
  textWithMath: 13,
  line: 14,
  /** Left out, with its label as a line that says so. */
  notice: 15,
  /** A tab, or its empty panel, whose content a script would load. */
  missingPanel: 16,
  /** Written as its label. */
  replaced: 17,
  /** A link whose target is written elsewhere. */
  unlinked: 18,
  /** Written as a link to its label. */
  linked: 19,
  /** Stands for a document at the URL in its label. */
  viewer: 20,
  /** A list item or a box, with `[x]` or `[ ]` as its label. */
  task: 21,
  bold: 22,
  italic: 23,
  boldItalic: 24,
  struck: 25,
  /** Only its content is written. */
  plain: 26,
  /** The first of a run of paragraphs that Word uses for a list. */
  wordList: 27,
  /** Written by the rule of another element, or out of its order. */
  writtenElsewhere: 28,
  superscript: 29,
  subscript: 30,
  /** A heading that is a member's signature. */
  signatureHeading: 31,
  /** A table whose rows explain the numbers in a code block. */
  numberedTable: 32,
} as const

/** Stands before a number such as `(1)` that marks a line of code. Unicode keeps this character free for such use. */
export const CODE_MARKER = '\ufdd0'

/** What to write of a page. */
export interface Plan {
  /** The elements to convert, in document order. */
  roots: Node[]
  /** Whether the roots are what `select` matched. */
  isSelection: boolean
  /** A title to write first, because pictures stand above it; or 0. */
  raisedTitle: Node
  /** A Role for each node. */
  roles: Uint8Array
  /** 1 for each inline element that only styles keep apart from the one before it. */
  apart: Uint8Array
  /** What a role needs: the name of a callout, tab panel or footnote, the level of a heading, and so on. */
  labels: Map<Node, string>
  /** For a heading, the flags such as "Readonly" that are written after it. */
  headingFlags: Map<Node, Node[]>
  /** With `explain`, the name of the pass that left out each node. */
  removedBy?: Map<Node, string>
}
