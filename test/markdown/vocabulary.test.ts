import { expect, test } from 'vitest'
import { Signs } from '../../src/markdown/content/evidence/read-signs.ts'
import { Sign } from '../../src/markdown/content/evidence/signs.ts'
import { VOCABULARY } from '../../src/markdown/content/evidence/vocabulary.ts'
import { parse } from '../../src/markdown/html/parse.ts'

function signsOf(classes) {
  const signs = new Signs(parse(`<div class="${classes}"></div>`))
  return Object.values(Sign).filter((sign) => signs.has(1, sign))
}

test('each class keeps its own signs on a page with more classes than are remembered', () => {
  const classes = Array.from({ length: 12_000 }, (_, at) => `c${at % 5000}-${at % 2 ? 'nav' : 'van'}`)
  const signs = new Signs(parse(classes.map((name) => `<div class="${name}"></div>`).join('')))
  expect(signs.nodes[Sign.navigation]).toEqual(classes.flatMap((name, at) => (name.endsWith('nav') ? at + 1 : [])))
})

test('every name in the vocabulary gives its sign', () => {
  const unread = VOCABULARY.flatMap(([sign, , bySource]) =>
    Object.values(bySource)
      .flatMap((names) => names.split(' '))
      .filter((name) => !signsOf(name).includes(sign)),
  )
  expect(unread).toEqual([])
})

test.each(['nav', 'top-nav', 'top_nav', 'topNav', 'VPNav', 'NAV', 'a\tnav\nb', 'nav--open', 'navrow1', 'é nav'])(
  '%j is navigation',
  (classes) => expect(signsOf(classes)).toContain(Sign.navigation),
)

test.each(['naval', 'unavailable', 'has-nav', 'page--nav', 'md:nav', '[&_.nav]:block', 'navé', ''])(
  '%j is not navigation',
  (classes) => expect(signsOf(classes)).not.toContain(Sign.navigation),
)
