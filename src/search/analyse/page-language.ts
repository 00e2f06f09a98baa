// Many pages state no language, or state English only because their template does. Their text then decides.

import { fold } from '../terms/fold.ts'
import { ENGLISH, isAnyStopWord, type Language, languageOf, likeliestLanguage, normalTag } from '../terms/languages.ts'

export interface PageLanguage {
  /** Empty for a page that states none, and whose text gives no sign against English. */
  readonly tag: string
  readonly rules: Language
}

const SAMPLES = 4
const SAMPLE_LENGTH = 400
/** Scripts that tell a language, with the share of the sample that has to be in them. The first that holds wins. */
const SCRIPTS: readonly (readonly [tag: string, letters: RegExp, share: number])[] = [
  ['ja', /[\u3040-\u30FF]/g, 0.05],
  ['ko', /[\uAC00-\uD7AF]/g, 0.1],
  ['zh', /[\u4E00-\u9FFF]/g, 0.1],
  ['th', /[\u0E00-\u0E7F]/g, 0.2],
  ['el', /[\u0370-\u03FF]/g, 0.2],
  ['he', /[\u0590-\u05FF]/g, 0.2],
  ['ar', /[\u0600-\u06FF]/g, 0.2],
  ['ru', /[\u0400-\u04FF]/g, 0.2],
]
/** A language wins if the page has this many more of its stop words than of English ones. */
const MARGIN = { unstated: 3, statedEnglish: 5, besideEnglish: 6 } as const
/** Most pages state English and are English. A quick count of these words settles that. */
const COMMONEST_ENGLISH = / (?:the|and|of|is|to|that|with) /g
const SURELY_ENGLISH = 10
const SHORT_WORDS = /(?<!\S)\S{2,9}(?!\S)/g

export function languageOfPage(stated: string, markdown: string): PageLanguage {
  const tag = normalTag(stated)
  if (tag && !/^en\b/.test(tag)) return { tag, rules: languageOf(tag) }
  const sample = sampleOf(markdown)
  if (tag && (sample.match(COMMONEST_ENGLISH)?.length ?? 0) >= SURELY_ENGLISH) return { tag, rules: ENGLISH }
  const words = (fold(sample).match(SHORT_WORDS) ?? []).filter(isAnyStopWord)
  const rules = tag ? likeliestLanguage(words, ENGLISH, MARGIN.statedEnglish) : unstatedLanguage(words)
  if (rules !== ENGLISH) return { tag: tag || rules.code, rules }
  const script = (/[\u0370-\uD7AF]/.test(sample) ? SCRIPTS : []).find(
    ([, letters, share]) => (sample.match(letters)?.length ?? 0) > share * sample.length,
  )
  return { tag: tag || (script?.[0] ?? ''), rules: script ? languageOf(script[0]) : rules }
}

/** A page that is only half translated from English counts as the other language, since it is for those readers. */
function unstatedLanguage(words: readonly string[]): Language {
  const likeliest = likeliestLanguage(words, ENGLISH, MARGIN.unstated)
  if (likeliest !== ENGLISH) return likeliest
  const foreign = words.filter((word) => !ENGLISH.stopWords.has(word))
  return likeliestLanguage(foreign, ENGLISH, MARGIN.besideEnglish)
}

function sampleOf(markdown: string): string {
  const step = Math.max(SAMPLE_LENGTH, Math.floor(markdown.length / SAMPLES))
  return Array.from({ length: SAMPLES }, (_, at) => markdown.slice(at * step, at * step + SAMPLE_LENGTH)).join(' ')
}
