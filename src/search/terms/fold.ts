const NOT_ASCII = /[\u0080-\uFFFF]/
/** Accents, the vowel signs of Hebrew and Arabic, Arabic's stretching stroke, and the soft hyphen. */
const MARKS = /[\u0300-\u036F\u0591-\u05C7\u064B-\u0655]|\u0640|\u00AD/g
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ...{ ß: 'ss', ł: 'l', ø: 'o', æ: 'ae', œ: 'oe', ı: 'i', ς: 'σ' },
}

/** The text in lower case, with plain letters for accented and full-width ones. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase()
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(MARKS, '')
    .replace(/[ßłøæœıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC')
}

/** The text in lower case but with its accents, as a stemmer expects it. */
export function lowerCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase()
  // In lower case, the Turkish İ becomes an i with a second dot.
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\u00AD|(?<=i)\u0307/g, '')
}
