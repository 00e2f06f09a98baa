// Finds which member of which type a section documents, so that `Map.get` matches the page and the member together.
import type { Section } from '../markdown/sections.ts'
import { segmentsOf } from '../terms/names.ts'

/** Words that reference generators put beside a name, as in "Interface Map" and "Matrix Class Reference". */
const KIND =
  /^(?:abstract|annotation|api|class|enum|interface|mixin|module|namespace|object|package|protocol|record|reference|struct|template|the|trait|type|union):?$/i
const IDENTIFIER = /^[A-Za-z_$~][\w$]*(?:(?:\.|::|#|->|\\)[A-Za-z_$~][\w$]*)*$/
/** The name before a signature's arguments, and before the type parameters that may stand between the two. */
const CALLED = /([A-Za-z_$~][\w$.:#]*)(?:<[^()]*>)?(\s?)\(/
/** A property is declared as `readonly size: number`, and a constant as `const MAX = 3`. */
const DECLARED = /^(?:[a-z]+ )*([A-Za-z_$][\w$]*)\??(?:: | = )/

/** The type or module that a section's name stands for, if it stands for one: `Map` for "Interface Map". */
export function ownerIn(name: string): string | undefined {
  const all = name.replace(/ (?:[-–—|]|in) .*/, '').split(' ')
  const words = all.length === 1 ? all : all.filter((word) => !KIND.test(word))
  const word = words.length === 1 ? words[0] : undefined
  return word && IDENTIFIER.test(word) ? segmentsOf(word).at(-1) : undefined
}

/** The same from a page's file name: `Vec` for `/std/vec/struct.Vec`. */
export function ownerInPath(path: string): string | undefined {
  return /[/.]([A-Za-z_]\w*)$/.exec(path)?.[1]
}

/** The segments of the name that a section's title declares, or none for a title in prose. */
export function declaredIn(title: string, name: string, { kind }: Section): string[] {
  if (IDENTIFIER.test(name)) return segmentsOf(name)
  const text = title.replace(/^[^\w$~]+/, '')
  const call = text.includes('(') ? CALLED.exec(text) : null
  // In a heading, brackets after a space hold a remark.
  const declared = call && (!call[2] || kind !== 'heading') ? call[1] : (DECLARED.exec(text)?.[1] ?? text)
  return declared && IDENTIFIER.test(declared) ? segmentsOf(declared) : []
}
