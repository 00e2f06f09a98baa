// Counts the terms of one page, passage by passage.
import { MAX_FOLLOWERS, Place, toDensityStep } from '../format/layout.ts'
import { hashOf } from '../terms/hash.ts'
import type { WordSink } from '../terms/scan.ts'
import { isHan, isHangul, isHiragana, pairsOf, stretchesOf, withoutParticle } from '../terms/unspaced.ts'
import type { Stem, Word } from '../terms/word.ts'
import { PageEntries, type TermUse } from './page-entries.ts'

/** BM25's length normalisation, around a fixed length so that no page's entries depend on another page. */
const USUAL_TERMS = 60
const LENGTH_EFFECT = 0.75

export class TermCounter implements WordSink {
  /** Where the words now being read stand. */
  place: number = Place.text
  /** Flags for the page's entry of each term now being read. */
  pageFlags = 0
  pageLength = 0
  /** The page's words, for the site's vocabulary. */
  readonly spellings: string[] = []
  /** A number for each of those words, by which the vocabulary knows one that it has already. */
  readonly spellingKeys: number[] = []
  /** A hash of the words of each passage. The passage that has the page's title also has that in its hash. */
  readonly passageHashes: number[] = []
  #textHash = 0
  readonly #entries = new PageEntries()
  #inPassage: TermUse[] = []
  #passage = 0
  #length = 0
  #previous: TermUse | undefined

  word(word: Word, isCode: boolean): void {
    if (word.isStopWord) {
      if (isCode || this.place >= Place.title) this.add(word)
      return
    }
    if (word.flag !== undefined) this.addTerm(word.flag)
    const { parts, spelling } = word
    const use = parts.length === 0 ? this.#addInSequence(word) : this.add(word)
    for (let index = 0; index < parts.length; index++) this.#addInSequence(parts[index] as Stem)
    if (spelling === undefined || use.spelledForms & (1 << word.form)) return
    use.spelledForms |= 1 << word.form
    this.spellings.push(spelling)
    this.spellingKeys.push(word.term ^ word.form)
  }

  unspaced(run: string): void {
    for (const stretch of stretchesOf(run)) {
      if (isHiragana(stretch)) {
        // Hiragana are mostly particles and endings, so the words around them still count as neighbours.
        if (stretch.length > 1) for (const pair of pairsOf(stretch)) this.addTerm(hashOf(pair))
        continue
      }
      for (const pair of pairsOf(stretch)) this.#addInSequence({ term: hashOf(pair), form: 0 })
      if (isHan(stretch) && [...stretch].length > 1) for (const character of stretch) this.addTerm(hashOf(character))
      // A Korean word of one syllable would be lost behind its particle: no pair of 키를 is in 키는.
      else if (stretch.length > 1 && isHangul(stretch) && withoutParticle(stretch).length === 1)
        this.addTerm(hashOf(stretch.charAt(0)))
    }
  }

  /** Says that the next word does not follow the last one. */
  breakSequence(): void {
    this.#previous = undefined
  }

  add({ term, form }: Stem): TermUse {
    return this.addTerm(term, form)
  }

  addTerm(term: number, form = 0): TermUse {
    const use = this.#entries.find(term)
    if (use.passage !== this.#passage) {
      use.passage = this.#passage
      use.count = use.place = use.forms = use.followers = use.followerCount = 0
      this.#inPassage.push(use)
    }
    if (this.place === Place.text) use.count++
    else if (this.place > use.place) use.place = this.place
    use.forms |= 1 << form
    use.pageFlags |= this.pageFlags
    return use
  }

  #addInSequence({ term, form }: Stem): TermUse {
    const use = this.addTerm(term, form)
    if (this.place === Place.text) this.#length++
    if (this.place === Place.text || this.pageFlags !== 0)
      this.#textHash = (Math.imul(this.#textHash, 0x01000193) + term) | 0
    if (this.#previous !== undefined) addFollower(this.#previous, term & 0xff)
    this.#previous = use
    return use
  }

  /** Ends a passage. The counts in its text are multiplied by `weight`. */
  endPassage(weight: number): void {
    const scale = weight / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * this.#length) / USUAL_TERMS)
    const stepOfOne = toDensityStep(scale)
    for (const use of this.#inPassage) {
      this.#entries.writePassage(use, use.count === 1 ? stepOfOne : toDensityStep(use.count * scale))
      use.pageCount += weight === 1 ? use.count : Math.ceil(use.count * weight)
    }
    this.pageLength += this.#length
    this.passageHashes.push(this.#textHash)
    this.#textHash = 0
    this.#passage++
    this.#length = 0
    this.#inPassage = []
    this.breakSequence()
  }

  /** Each term, followed by its entry as a block. */
  entries(): Uint8Array {
    return this.#entries.bytes()
  }

  /** The terms that stand in the page's text. */
  textTerms(): number[] {
    const terms: number[] = []
    for (const { term, pageCount } of this.#entries.uses) if (pageCount > 0) terms.push(term)
    return terms
  }
}

function addFollower(use: TermUse, follower: number): void {
  if (use.followerCount === MAX_FOLLOWERS) return
  for (let index = 0; index < use.followerCount; index++) {
    if (((use.followers >>> (8 * index)) & 0xff) === follower) return
  }
  use.followers |= follower << (8 * use.followerCount++)
}
