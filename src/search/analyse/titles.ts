// Counts the words that say what a passage is about: those of its page's title, of its headings and of its terms.
import { IN_SUMMARY, IN_TITLE, Place } from '../format/layout.ts'
import type { Passage } from '../markdown/passages.ts'
import type { Section } from '../markdown/sections.ts'
import type { SearchPage } from '../page.ts'
import { pageIdentity } from '../page-identity.ts'
import { literalTerm, memberStem, nameIn, nameStem, QUALIFIED_NAMES, segmentsOf, wordsOf } from '../terms/names.ts'
import type { Scan } from '../terms/scan.ts'
import { literalWord, type Word } from '../terms/word.ts'
import { declaredIn, ownerIn, ownerInPath } from './members.ts'
import type { TermCounter } from './term-counter.ts'

const MAX_TITLE = 200
const MAX_NAMES = 32
/** The more words a title has, the less each of them says. */
const NAME_WORDS = 2
const TITLE_WORDS = 6
/** A definition with more terms than this is a list of them. */
const FEW_TERMS = 3
const FIRST_SENTENCE = /(?:^|\n\n)(?=[^\s>|#`*+![<-]|`[^`])(?:[^\n.。]|\.(?!\s)|\n(?!\n)){1,400}/
const SUMMARY_WITHIN = 3000
const SIGNATURE = /[\w>]\(/
const DOTTED_NAME = /^[a-z_]\w*(?:\.[a-z_]\w*){1,12}$/i
/** An operator in brackets, after the word "operator", or alone. One mark alone between words is punctuation. */
const OPERATORS =
  /(?<= \()[!%-&*+./:<-@^|~-]{1,4}(?=\))|(?<=\boperator ?)[!%&*+/<=>[\]^|~-]{1,3}|(?<=^| )(?:[!%&*+./:<-@^|~-]{2,4}(?=,? |$)|(?<=^|[Tt]he )[!%&*+/<-@^|~](?= |$))/g

type TitledPage = Pick<SearchPage, 'path' | 'title' | 'markdown'>

export class TitleReader {
  readonly #page: TitledPage
  readonly #counter: TermCounter
  readonly #scan: Scan
  /** What each section that has been passed is called, and the type or module that it names. */
  readonly #passed = new Map<Section, { readonly name: string; readonly owner?: string }>()
  /** The types or modules that the page as a whole is about. */
  readonly #owners: string[]

  constructor(page: TitledPage, counter: TermCounter, scan: Scan) {
    this.#page = page
    this.#counter = counter
    this.#scan = scan
    const owners = [ownerIn(nameIn(page.title.slice(0, MAX_TITLE))), ownerInPath(pageIdentity(page.path))]
    this.#owners = [...new Set(owners)].filter((owner) => owner !== undefined)
  }

  /** The title, the path and the first sentence count for the whole page. The title also names the current passage. */
  addPage({ start }: Passage): void {
    const { path, markdown } = this.#page
    const title = this.#page.title.slice(0, MAX_TITLE)
    const [sentence = ''] = FIRST_SENTENCE.exec(markdown.slice(start, start + SUMMARY_WITHIN)) ?? []
    this.#counter.pageFlags = IN_SUMMARY
    this.#addText(pageIdentity(path).slice(-MAX_TITLE), Place.above)
    this.#addText(sentence, Place.above)
    this.#counter.pageFlags = IN_TITLE
    this.#addText(title, Place.title)
    this.#addOperators(title)
    this.#counter.pageFlags = 0
    const name = nameIn(title)
    this.#addName(name, Place.name)
    const [qualified] = name.split(' ').length <= NAME_WORDS + 1 ? (name.match(QUALIFIED_NAMES) ?? []) : []
    if (qualified) this.#addMember(segmentsOf(qualified), [])
  }

  /** Adds the heading or the terms that a passage starts with. */
  addOwn({ within }: Passage): void {
    const section = within.at(-1) as Section
    const titles = section.titles.slice(0, MAX_NAMES).map((title) => title.slice(0, MAX_TITLE))
    const owners = [...this.#owners, ...within.slice(-3, -1).flatMap((each) => this.#passed.get(each)?.owner ?? [])]
    for (const title of titles) {
      const name = nameIn(title)
      const declared = declaredIn(title, name, section)
      if (!this.#passed.has(section)) this.#passed.set(section, { name, owner: declared.at(-1) ?? ownerIn(name) })
      this.#addTitle(name, Math.max(1, titles.length / FEW_TERMS))
      if (section.kind === 'heading' && name !== title) this.#addText(title, Place.above)
      // The marks in a signature, such as `->`, are not what it is about.
      if (!SIGNATURE.test(title) || title.includes('operator')) this.#addOperators(title)
      this.#addMember(declared, owners)
    }
    for (const id of section.aliases.slice(0, MAX_NAMES)) {
      if (id.length <= MAX_TITLE && DOTTED_NAME.test(id)) this.#addDottedId(id)
    }
  }

  /** Adds the nearest headings and terms above a passage. */
  addAbove({ start, within }: Passage): void {
    for (const section of within.slice(-3)) {
      if (section.start !== start && section.level > 1)
        this.#addText(this.#passed.get(section)?.name ?? '', Place.above)
    }
  }

  /** A dotted id is a full name, as `str.split` is for a definition that only shows `split`. */
  #addDottedId(id: string): void {
    this.#addText(id, Place.title)
    this.#addName(id, Place.name)
    for (let dot = id.indexOf('.'); dot >= 0; dot = id.indexOf('.', dot + 1))
      this.#addName(id.slice(dot + 1), Place.title)
    this.#addMember(segmentsOf(id), [])
  }

  /** A name that is qualified already has its owner. Any other belongs to the page and to the sections around it. */
  #addMember(segments: readonly string[], owners: readonly string[]): void {
    const member = segments.at(-1)
    if (member === undefined) return
    this.#counter.place = Place.name
    for (const owner of segments.length > 1 ? segments.slice(-2, -1) : owners) {
      if (owner !== member || segments.length > 1) this.#counter.add(memberStem(owner, member))
    }
  }

  #addOperators(title: string): void {
    this.#counter.place = Place.name
    for (const operator of title.match(OPERATORS) ?? []) this.#counter.word(literalWord(operator), true)
    this.#counter.breakSequence()
  }

  #addTitle(name: string, sharedBy: number): void {
    const counter = this.#counter
    const words = this.#addName(name, Place.name)
    const size = sharedBy * words.reduce((sum, word) => sum + (word.isStopWord ? 0 : word.parts.length || 1), 0)
    this.#addText(name, size <= NAME_WORDS ? Place.name : size <= TITLE_WORDS ? Place.title : Place.above)
    // An identifier is a name however many parts it has.
    counter.place = Place.name
    for (const word of words.length <= NAME_WORDS + 1 ? words : []) {
      if (word.flag !== undefined) counter.addTerm(word.flag)
      else if (word.parts.length > 0) counter.add(word)
    }
    // Of two words, one is often the name and the other its kind, as in "Include Directive".
    counter.place = Place.title
    for (const { text } of words.length === 2 ? words : []) counter.addTerm(literalTerm(text))
  }

  #addName(name: string, place: number): Word[] {
    const words = wordsOf(name, this.#scan)
    if (words.length === 0) return words
    this.#counter.place = place
    this.#counter.add(nameStem(words))
    if (words.some(({ parts }) => parts.length > 0)) this.#counter.add(nameStem(words, true))
    if (!/\s/.test(name)) this.#counter.addTerm(literalTerm(name))
    return words
  }

  #addText(text: string, place: number): void {
    this.#counter.place = place
    this.#scan(text, 0, text.length, this.#counter)
    this.#counter.breakSequence()
  }
}
