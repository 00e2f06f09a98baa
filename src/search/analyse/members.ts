// Finds which member of which type a section documents, so that `Map.get` matches the page and the member together.
import type { Section } from '../markdown/sections.ts'
import { nameIn, segmentsOf } from '../terms/names.ts'

/** Words that reference generators put beside a name, as in "Interface Map" and "Matrix Class Reference". */
const KIND =
  /^(?:abstract|annotation|api|class|enum|interface|mixin|module|namespace|object|package|protocol|record|reference|struct|template|the|trait|type|union):?$/i
const IDENTIFIER = /^[A-Za-z_$~][\w$]*(?:(?:\.|::|#|->|\\)[A-Za-z_$~][\w$]*)*$/
/** The name before a signature's arguments, and before the type parameters that may stand between the two. */
const CALLED = /([A-Za-z_$~][\w$.:#]*)(?:<[^()]*>)?(\s?)\(/
/** A property is declared as `readonly size: number`, and a constant as `const MAX = 3`. */
const DECLARED = /^(?:[a-z]+ )*([A-Za-z_$][\w$]*)\??(?:: | = )/

/** The type or module that a title names, if it names one: `Map` for "Interface Map<K,V>". */
export function ownerIn(title: string): string | undefined {
  const [name = ''] = nameIn(title).split(/ [-–—|] | in /, 1)
  const [word = '', ...others] = name.split(' ').filter((each, _, all) => all.length === 1 || !KIND.test(each))
  return others.length === 0 && IDENTIFIER.test(word) ? segmentsOf(word).at(-1) : undefined
}

/** The same from a page's file name: `Vec` for `/std/vec/struct.Vec`. */
export function ownerInPath(path: string): string | undefined {
  return /[/.]([A-Za-z_]\w*)$/.exec(path)?.[1]
}

/** The segments of the name that a section's title declares, or none for a title in prose. */
export function declaredIn(title: string, { kind }: Section): string[] {
  const text = title.replace(/^[^\w$~]+/, '')
  const [, called, space] = CALLED.exec(text) ?? []
  // In a heading, brackets after a space hold a remark.
  const name = called && (!space || kind !== 'heading') ? called : (DECLARED.exec(text)?.[1] ?? nameIn(text))
  return IDENTIFIER.test(name) ? segmentsOf(name) : []
}
