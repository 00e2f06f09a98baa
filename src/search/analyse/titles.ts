// Counts the words that say what a passage is about: those of its page's title, of its headings and of its terms.
import { IN_SUMMARY, IN_TITLE, Place } from '../format/layout.ts'
import type { Passage } from '../markdown/passages.ts'
import type { Section } from '../markdown/sections.ts'
import type { SearchPage } from '../page.ts'
import { pageIdentity } from '../page-identity.ts'
import { literalTerm, nameIn, nameTerm, wordsOf } from '../terms/names.ts'
import type { Scan } from '../terms/scan.ts'
import type { Word } from '../terms/word.ts'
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
const DOTTED_NAME = /^[a-z_]\w*(?:\.[a-z_]\w*){1,12}$/i

export class TitleReader {
  readonly #markdown: string
  readonly #counter: TermCounter
  readonly #scan: Scan
  /** The first name of each section that has been passed. */
  readonly #names = new Map<Section, string>()

  constructor(markdown: string, counter: TermCounter, scan: Scan) {
    this.#markdown = markdown
    this.#counter = counter
    this.#scan = scan
  }

  /** The title, the path and the first sentence count for the whole page. The title also names its first passage. */
  addPage({ path, title }: SearchPage): void {
    const [sentence = ''] = FIRST_SENTENCE.exec(this.#markdown.slice(0, SUMMARY_WITHIN)) ?? []
    this.#counter.pageFlags = IN_SUMMARY
    this.#addText(pageIdentity(path).slice(-MAX_TITLE), Place.above)
    this.#addText(sentence, Place.above)
    this.#counter.pageFlags = IN_TITLE
    this.#addText(title.slice(0, MAX_TITLE), Place.title)
    this.#counter.pageFlags = 0
    this.#addName(nameIn(title.slice(0, MAX_TITLE)), Place.name)
  }

  /** The heading or the terms that a passage starts with. */
  addOwn(section: Section): void {
    const titles = section.titles.slice(0, MAX_NAMES)
    for (const whole of titles) {
      const title = whole.slice(0, MAX_TITLE)
      const name = nameIn(title)
      if (!this.#names.has(section)) this.#names.set(section, name)
      this.#addTitle(name, Math.max(1, titles.length / FEW_TERMS))
      if (section.kind === 'heading' && name !== title) this.#addText(title, Place.above)
    }
    // A dotted id is a full name, as `str.split` for a definition that only shows `split`.
    for (const id of section.aliases.slice(0, MAX_NAMES)) {
      if (id.length > MAX_TITLE || !DOTTED_NAME.test(id)) continue
      this.#addText(id, Place.title)
      this.#addName(id, Place.name)
      for (let dot = id.indexOf('.'); dot >= 0; dot = id.indexOf('.', dot + 1)) {
        this.#addName(id.slice(dot + 1), Place.title)
      }
    }
  }

  /** The nearest headings and terms above a passage. */
  addAbove({ start, within }: Passage): void {
    for (const section of within.slice(-3)) {
      if (section.start !== start && section.level > 1) this.#addText(this.#names.get(section) ?? '', Place.above)
    }
  }

  #addTitle(name: string, sharedBy: number): void {
    const counter = this.#counter
    const words = this.#addName(name, Place.name)
    const size = sharedBy * words.reduce((sum, word) => sum + (word.isStopWord ? 0 : word.parts.length || 1), 0)
    this.#addText(name, size <= NAME_WORDS ? Place.name : size <= TITLE_WORDS ? Place.title : Place.above)
    // An identifier is a name however many parts it has.
    counter.place = Place.name
    for (const { flag, parts, term } of words.length <= NAME_WORDS + 1 ? words : []) {
      if (flag !== undefined || parts.length > 0) counter.add(flag ?? term)
    }
    // Of two words one is often the name and the other its kind, as in "Include Directive".
    counter.place = Place.title
    for (const { text } of words.length === 2 ? words : []) counter.add(literalTerm(text))
  }

  #addName(name: string, place: number): Word[] {
    const words = wordsOf(name, this.#scan)
    if (words.length === 0) return words
    this.#counter.place = place
    this.#counter.add(nameTerm(words))
    this.#counter.add(nameTerm(words, true))
    if (!/\s/.test(name)) this.#counter.add(literalTerm(name))
    return words
  }

  #addText(text: string, place: number): void {
    this.#counter.place = place
    this.#scan(text, 0, text.length, this.#counter)
    this.#counter.pause()
  }
}
