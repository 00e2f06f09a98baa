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
  /** An inline element that only styles keep apart from the one before it. */
  apart: 12,
  styledTable: 13,
  /** Text with TeX in it, which a script turns into formulas. */
  textWithMath: 14,
  line: 15,
} as const

/** What to write of a page. */
export interface Plan {
  /** The elements to convert, in document order. */
  roots: Node[]
  /** A Role for each node. */
  roles: Uint8Array
  /** The names of callouts, tab panels and footnotes, and the levels of headings. */
  labels: Map<Node, string>
}
