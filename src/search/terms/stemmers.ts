// Brings the forms of a word together, with Snowball's stemmer for its language where there is one.
import { stemmer as porter } from 'stemmer'
import { fold } from './fold.ts'
import { ENGLISH, type Language } from './languages.ts'

const ROOT_LENGTH = 6
const stemmers = new Map<Language, (word: string) => string>([[ENGLISH, porter]])

export const isLoaded = (language: Language): boolean => !language.snowball || stemmers.has(language)

/** Makes a language's stemmer ready for `stemOf`. A site in English never loads the library. */
export async function loadStemmer(language: Language): Promise<void> {
  if (isLoaded(language)) return
  const { stem } = (await import('snowball-stemmers')).newStemmer(language.snowball as string)
  // With accents, the Czech stemmer gives "klíč" for "klíč" but "klík" for "klíče". Without them it gives one stem.
  stemmers.set(language, language.code === 'cs' ? (word) => stem(fold(word)) : stem)
}

/** What the forms of a word have in common, without accents. The word must be in lower case. */
export function stemOf(word: string, language: Language): string {
  const stem = stemmers.get(language)
  if (stem) return language === ENGLISH ? stem(fold(word)) : fold(stem(word) || word)
  if (language.snowball) throw new Error(`search: the stemmer for ${language.code} has not been loaded`)
  return rootOf(fold(word))
}

/** Without a stemmer, the first letters stand for a word. Vowels at their end mostly belong to its ending. */
function rootOf(word: string): string {
  return word.slice(0, ROOT_LENGTH).replace(/(?<=...)[aeiouyаеєиіоуыьюяαεηιουω]+$/, '')
}
