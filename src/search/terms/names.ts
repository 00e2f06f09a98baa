// A name is what a section is called, as a whole. A query that is exactly a name leads to that section.
import { hashOf, mix } from './hash.ts'
import type { Scan, WordSink } from './scan.ts'
import { pairsOf, stretchesOf } from './unspaced.ts'
import { FORMS, literalWord, type Stem, type Word } from './word.ts'

const LITERAL_SEED = 1
const MEMBER_SEED = 3
const SEGMENT = String.raw`[A-Za-z_$~][\w$]*`
/** What languages write between a type or module and its member. */
const SEPARATOR = /\.|::\$?|#|->|\\/
/** Matches each name such as `Map.get`, `Map#get`, `std::vector::size`, `$cart->total` or `App\Kernel`. */
export const QUALIFIED_NAMES = new RegExp(String.raw`(?<![\w$])${SEGMENT}(?:(?:${SEPARATOR.source})${SEGMENT})+`, 'g')

class WordList implements WordSink {
  readonly words: Word[] = []

  word(word: Word): void {
    this.words.push(word)
  }

  unspaced(run: string): void {
    for (const pair of stretchesOf(run).flatMap(pairsOf)) this.words.push(literalWord(pair))
  }
}

export function wordsOf(text: string, scan: Scan): Word[] {
  const list = new WordList()
  scan(text, 0, text.length, list)
  return list.words
}

/** One term for these words in any order and form. With `byParts`, `max_size` counts as the words "max size". */
export function nameStem(words: readonly Word[], byParts = false): Stem {
  const hasContent = words.some((word) => !word.isStopWord)
  let sum = 1
  let form = 0
  for (const word of words) {
    if (word.isStopWord && hasContent) continue
    for (const stem of byParts && word.parts.length > 0 ? word.parts : [word]) {
      sum = (sum + stem.term) | 0
      form += stem.form
    }
  }
  return { term: mix(sum), form: form % FORMS }
}

/** The term for an identifier in exactly this spelling, which tells `Formatter` from `formatter`. */
export function literalTerm(identifier: string): number {
  return hashOf(identifier, LITERAL_SEED)
}

/** The term for a member of a type or module, however a language joins the two. Its form tells `Entry` from `entry`. */
export function memberStem(owner: string, member: string): Stem {
  const term = hashOf(`${owner} ${member}`.toLowerCase().replaceAll('$', ''), MEMBER_SEED)
  return { term, form: Number(/^[A-Z]/.test(member)) }
}

/** `Array` and `map` for `Array.prototype.map`, since people leave `prototype` out. */
export function segmentsOf(qualifiedName: string): string[] {
  return qualifiedName.split(SEPARATOR).filter((segment) => segment !== 'prototype')
}

/** A title without its number and its arguments: "Settings" for "20.5. Settings", `join` for `join(a, b)`. */
export function nameIn(title: string): string {
  return title
    .replace(/^(?:\p{L}+\s)?(?:\d+|[A-Z])(?:\.\d+)*\.\s+|^\d+(?:\.\d+)+\s+(?=\p{L})/u, '')
    .replace(/(?<=\S)\s?[(=].*|(?<=\w)\s?[[<].*/, '')
    .replace(/^[a-z]+ (?=[\w.]*(?:\w\.\w|[A-Z_])[\w.]*$)/, '')
}
