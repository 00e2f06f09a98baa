// Finds the words of a query, and gives each a weight.
import type { Language } from '../terms/languages.ts'
import { wordsOf } from '../terms/names.ts'
import { scannerFor } from '../terms/scan.ts'
import { isHan, isHangul, isHiragana, pairsOf, stretchesOf, withoutParticle } from '../terms/unspaced.ts'
import { literalWord, type Word } from '../terms/word.ts'
import { isWeak } from './weak-words.ts'
import { WEIGHTS } from './weights.ts'

export interface QueryWord {
  readonly word: Word
  readonly weight: number
  /**
   * How the word is written in a list of unmatched words. Several pairs of characters can share one label.
   * Stop words and filler words have none.
   */
  readonly label?: string
}

const MAX_WORDS = 48
/** Chinese, Japanese and Korean words whose only job is to turn a query into a question. */
const ASKING = /如何|怎[么麼样樣]|[为為]?什[么麼]|是否|可以|方法|[吗嗎呢]|어떻게|방법|하나요|합니까|하려면/g
/** The weight of a pair of characters that lies across two words. Such a pair is rare only by chance. */
const STRADDLING_PAIR = 0.3
const OPERATOR = /(?<!\S)(?![?!.,:;-](?!\S))[!-/:-@[-^{-~]{1,6}(?!\S)|(?<=\boperator)[!%&*+/<=>[\]^|~-]{1,3}/g
let segmenter: Intl.Segmenter | undefined

/** The words in `incidental` count less, and are never called unmatched. */
export function queryWords(text: string, language: Language, incidental: readonly string[]): QueryWord[] {
  const scan = scannerFor(language)
  const lesser = new Set(incidental.flatMap((each) => wordsOf(each, scan)).map(({ term }) => term))
  const words: QueryWord[] = []
  // The scanner takes an operator for a word only where it is a code span.
  const marked = text.replace(OPERATOR, ' `$&`')
  scan(marked, 0, marked.length, {
    word(word, isCode) {
      if (isCode) words.push({ word: { ...word, isStopWord: false }, weight: 1, label: word.text })
      else if (word.isStopWord) words.push({ word, weight: WEIGHTS.stopWord })
      else if (isWeak(word) || lesser.has(word.term)) words.push({ word, weight: WEIGHTS.weak })
      else words.push({ word, weight: 1, label: word.text })
    },
    unspaced: (run) => words.push(...stretchesOf(run.replace(ASKING, ' ').trim() || run).flatMap(unspacedWords)),
  })
  const content = words.filter(({ word }) => !word.isStopWord)
  return (words.length > MAX_WORDS && content.length > 0 ? content : words).slice(0, MAX_WORDS)
}

/** The pairs of characters in a stretch of one script. */
function unspacedWords(stretch: string): QueryWord[] {
  const pairs = pairsOf(stretch)
  const weight = 1 / Math.sqrt(pairs.length)
  if (isHiragana(stretch))
    return pairs.map((pair) => ({ word: literalWord(pair, true), weight: weight * WEIGHTS.stopWord }))
  if (isHangul(stretch)) return koreanWords(stretch)
  if (pairs.length === 1 || /^\p{sc=Katakana}/u.test(stretch)) {
    return pairs.map((pair) => ({ word: literalWord(pair), weight, label: stretch }))
  }
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
  const segments = Array.from(segmenter.segment(stretch), ({ segment }) => segment)
  const single = segments.filter((segment) => isHan(segment) && [...segment].length === 1)
  // The segmenter falls back on single characters for a word that it does not know.
  const labels = segments
    .join(' ')
    .replace(/(?<=(?:^| ).) (?=.(?: |$))/gu, '')
    .split(' ')
  return [...pairs, ...single].map((piece) => {
    const isInWord = !single.includes(piece) && segments.some((segment) => segment.includes(piece))
    const label = single.includes(piece) ? undefined : labels.find((each) => each.includes(piece))
    return { word: literalWord(piece), weight: (isInWord ? 1 : STRADDLING_PAIR) * (isHan(stretch) ? 1 : weight), label }
  })
}

/** What looks like a particle may be the word's own last syllable, so its pairs stay, with less weight. */
function koreanWords(written: string): QueryWord[] {
  const label = withoutParticle(written)
  const own = pairsOf(label)
  const rest = pairsOf(written).filter((pair) => !own.includes(pair))
  // After an identifier or a number, a particle is a stretch of its own.
  const isParticle = withoutParticle(`-${written}`) === '-'
  return [
    ...own.map((pair) => ({
      word: literalWord(pair),
      weight: isParticle ? STRADDLING_PAIR : 1 / Math.sqrt(own.length),
      label: isParticle ? undefined : written,
    })),
    ...rest.map((pair) => ({ word: literalWord(pair), weight: label.length === 1 ? 1 : STRADDLING_PAIR })),
  ]
}
