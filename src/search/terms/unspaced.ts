// Scripts without spaces between words are searched by pairs of characters. That needs no dictionary, so that an
// index gives the same terms on every runtime.

/** Korean has spaces, but is listed here because it joins particles to its words. */
const SCRIPTS = [
  '\\p{sc=Han}',
  '\\p{sc=Hiragana}',
  '\\p{sc=Katakana}ーｰﾞﾟ',
  '\\p{sc=Hangul}',
  '\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}',
]

export const UNSPACED = new RegExp(`[${SCRIPTS.join('')}\\u3099\\u309A]`, 'u')
const ONE_SCRIPT = new RegExp(SCRIPTS.map((script) => `[${script}]+`).join('|'), 'gu')
/** Japanese writes both ユーザー and ユーザ. In a word as short as キー, the mark is needed for a pair. */
const OPTIONAL_LONG_VOWEL = /(?<=[\p{sc=Katakana}ー]{2})ー|ー(?=\p{sc=Katakana})/gu
const KOREAN_PARTICLE = /(?<=.)들?(?:(?:에서|에게|으로|부터|까지|[에로와과])[는도만의]?|[은는이가을를의도만들])$/
const HAN = /^\p{sc=Han}/u
const HANGUL = /^\p{sc=Hangul}/u
const HIRAGANA = /^\p{sc=Hiragana}/u

/** Splits a run of characters wherever its script changes. In Japanese a change of script mostly starts a new word. */
export function stretchesOf(run: string): string[] {
  return run.normalize('NFKC').replace(OPTIONAL_LONG_VOWEL, '').match(ONE_SCRIPT) ?? []
}

export function isHan(stretch: string): boolean {
  return HAN.test(stretch)
}

export function isHangul(stretch: string): boolean {
  return HANGUL.test(stretch)
}

export function isHiragana(stretch: string): boolean {
  return HIRAGANA.test(stretch)
}

/** Each two neighbouring characters, or the only one. */
export function pairsOf(stretch: string): string[] {
  const characters = [...stretch]
  return characters.length < 2 ? characters : characters.slice(1).map((second, index) => characters[index] + second)
}

/** A Korean word without the particle at its end. Snowball has no stemmer for Korean. */
export function withoutParticle(word: string): string {
  return word.replace(KOREAN_PARTICLE, '')
}
