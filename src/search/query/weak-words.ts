// English filler words. They are rare in a manual, so they would rank high, but they say little about a query's subject.
import type { Word } from '../terms/word.ts'

const WORDS = `use uses used using get gets getting got make makes making made specific given particular certain some any just one best possible
  something another own only without not no like hi hello hey thanks thank anyone anybody someone anything everything
  trying tried wondering wonder figure know really actually currently still anymore again always ever even very too
  much easy easiest easily simple simplest simply proper properly correctly good better nice right quickly happen
  happens happened seem seems keep keeps able cannot don doesn didn isn won couldn wouldn m ve ll thing things stuff
  go going exactly because vs`

const WEAK: ReadonlySet<string> = new Set(WORDS.split(/\s+/))

export function isWeak({ text }: Word): boolean {
  return WEAK.has(text.toLowerCase())
}
