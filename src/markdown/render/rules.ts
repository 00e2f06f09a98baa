import { Role } from '../content/plan.ts'
import { BLOCK, ELEMENTS, SILENT } from '../html/elements.ts'
import { NAMES } from '../html/names.ts'
import { callout, missingPanel, notice, quote, rule, tabPanel, title } from './blocks.ts'
import { codeBlock, diagram, inlineCode } from './code.ts'
import { definitionList } from './definitions.ts'
import { heading } from './headings.ts'
import {
  bold,
  boldItalic,
  checkbox,
  italic,
  lineBreak,
  ownLine,
  quotation,
  replaced,
  rubyText,
  struck,
  subscript,
  superscript,
  task,
} from './inline.ts'
import { link, linked, noteReference } from './links.ts'
import { list, note, strayItem } from './lists.ts'
import { math, textWithMath } from './math.ts'
import { embed, image, vectorImage, viewer } from './media.ts'
import type { Rule, Rules } from './renderer.ts'
import { numberedTable } from './row-blocks.ts'
import { signature } from './signatures.ts'
import { styledTable } from './styled-tables.ts'
import { layoutCell, table } from './tables.ts'
import { wordList } from './word-lists.ts'

const block: Rule = (out, node) => out.block(node)
const content: Rule = (out, node) => out.children(node)
const nothing: Rule = () => {}

const BY_NAME: readonly (readonly [names: string, rule: Rule])[] = [
  ['h1 h2 h3 h4 h5 h6', heading],
  ['blockquote', quote],
  ['hr', rule],
  ['summary legend dt', title],
  ['ul ol menu dir', list],
  ['li', strayItem],
  ['dl', definitionList],
  ['table', table],
  ['td', layoutCell],
  ['pre listing xmp textarea', codeBlock],
  ['code kbd samp tt', inlineCode],
  ['em i cite dfn var', italic],
  ['strong b', bold],
  ['del s strike', struck],
  ['sub', subscript],
  ['sup', superscript],
  ['q', quotation],
  ['rt', rubyText],
  ['br', lineBreak],
  ['input', checkbox],
  ['a', link],
  ['img', image],
  ['svg', vectorImage],
  ['iframe frame embed object video audio', embed],
  ['math', math],
]

const BY_ROLE: Record<keyof typeof Role, Rule | undefined> = {
  none: undefined,
  dropped: undefined,
  writtenElsewhere: undefined,
  plain: content,
  unlinked: content,
  bold,
  boldItalic,
  italic,
  struck,
  superscript,
  subscript,
  linked,
  missingPanel,
  notice,
  replaced,
  task,
  viewer,
  wordList,
  heading,
  callout,
  codeBlock,
  line: ownLine,
  diagram,
  math,
  note,
  noteReference,
  numberedTable,
  signature,
  signatureHeading: heading,
  styledTable,
  textWithMath,
  tabPanel,
  title,
}

function ruleFor(name: string): Rule | undefined {
  const traits = ELEMENTS.get(name) ?? 0
  const own = BY_NAME.find(([names]) => names.split(' ').includes(name))?.[1]
  return own ?? (traits & SILENT ? nothing : traits & BLOCK ? block : undefined)
}

/** How each element is written. One without a rule adds nothing to its content. */
export const RULES: Rules = {
  byType: NAMES.map(ruleFor),
  byRole: Object.keys(Role).map((name) => BY_ROLE[name as keyof typeof Role]),
}
