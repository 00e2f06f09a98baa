import { type Plan, Role } from '../content/plan.ts'
import { escapeLineStart } from '../escape.ts'
import { SPACE, TEXT } from '../html/names.ts'
import type { Node, Tree } from '../html/tree.ts'
import type { UrlResolver } from '../urls.ts'
import { Blocks } from '../write/blocks.ts'
import { mapLines } from '../write/buffer.ts'
import { Line, type Mark } from '../write/line.ts'
import { IconNotes } from './icons.ts'

/** Writes one element. */
export type Rule = (out: Renderer, node: Node) => void

export interface Rules {
  byType: readonly (Rule | undefined)[]
  byRole: readonly (Rule | undefined)[]
}

/** Walks the tree, hands each element to its rule, and holds what the rules write to. */
export class Renderer {
  readonly tree: Tree
  readonly plan: Plan
  readonly resolveUrl: UrlResolver
  readonly line = new Line()
  readonly linkTitles = new Set<string>()
  /** The targets of the links that have been written after a signature. */
  readonly signatureUrls = new Set<string>()
  readonly icons: IconNotes
  /** The language that each wrapper of code blocks states. */
  readonly wrapperLanguages = new Map<Node, string | undefined>()
  blocks = new Blocks(false)
  /** The last list that Google Docs exported, and the level at which it was written. */
  exportedList: { list: Node; level: number; blocksBefore: number } | undefined
  /** The level of the heading being written, or 0. */
  headingLevel = 0
  /** While set, the edges of blocks are spaces, as in a heading. */
  isOneLine = false
  hasWrittenHeading = false
  private readonly rules: Rules

  constructor(tree: Tree, plan: Plan, resolveUrl: UrlResolver, rules: Rules) {
    this.tree = tree
    this.plan = plan
    this.icons = new IconNotes(tree)
    this.resolveUrl = resolveUrl
    this.rules = rules
  }

  /** Writes all that the plan keeps, and returns the Markdown. */
  page(): string {
    const { raisedTitle, roots } = this.plan
    if (raisedTitle) this.element(raisedTitle)
    for (const root of roots) {
      this.node(root)
      this.endBlock()
    }
    return this.blocks.take()
  }

  labelOf(node: Node): string {
    return this.plan.labels.get(node) ?? ''
  }

  node(node: Node): void {
    const type = this.tree.type(node)
    const role = this.plan.roles[node] as number
    if (this.plan.apart[node]) this.line.space()
    if (role !== Role.none) this.rules.byRole[role]?.(this, node)
    else if (type === TEXT) this.line.text(this.tree.text(node))
    else if (type === SPACE) this.line.space()
    else this.element(node)
  }

  /** Writes an element by its name, whatever its role. */
  element(node: Node): void {
    const { byType } = this.rules
    const type = this.tree.type(node)
    const rule = type < byType.length ? byType[type] : undefined
    if (rule) rule(this, node)
    else this.children(node)
  }

  children(parent: Node): void {
    const { tree } = this
    for (let child = parent + 1, end = tree.end(parent); child < end; child = tree.end(child)) this.node(child)
  }

  isDropped(node: Node): boolean {
    return this.plan.roles[node] === Role.dropped
  }

  /** Writes an element's content inside a mark. */
  marked(mark: Mark, node: Node): void {
    this.line.open(mark)
    this.children(node)
    this.line.close()
  }

  /** Writes an element's content apart from what is before and after it. */
  block(node: Node): void {
    this.endBlock()
    this.children(node)
    this.endBlock()
  }

  /** Ends the paragraph or heading that is being collected. */
  endBlock(): void {
    if (this.line.isEmpty) return
    if (this.isOneLine) {
      this.line.space()
      return
    }
    const { hasBreak } = this.line
    const text = this.line.take()
    if (this.blocks.isCell) this.blocks.write(text)
    else if (this.headingLevel > 0) {
      this.blocks.write(atxHeading(this.headingLevel, text))
      this.hasWrittenHeading = true
    } else this.blocks.write(hasBreak ? mapLines(text, escapeLineStart, '  \n') : escapeLineStart(text))
    this.headingLevel = 0
  }

  /** Writes a finished block of Markdown. */
  write(block: string): void {
    this.endBlock()
    this.blocks.write(block)
  }

  /** Writes a finished table. `_lines` has the row that each of its lines shows, or 0. */
  writeTable(table: string, _lines: readonly Node[]): void {
    this.write(table)
  }

  /** Runs `write` inside a quote, a list item or a footnote. Returns whether it wrote anything. */
  contain(marker: string, indent: string, write: () => void): boolean {
    this.endBlock()
    const { blocks } = this
    const before = blocks.count
    blocks.open(marker, indent)
    write()
    this.endBlock()
    this.line.prefix = ''
    blocks.close()
    return blocks.count > before
  }
}

function atxHeading(level: number, text: string): string {
  // Hashes at the end would be read as part of the heading's syntax.
  return `${'#'.repeat(level)} ${text.endsWith('#') ? text.replace(/(?<=^| )#+$/, '\\$&') : text}`
}
