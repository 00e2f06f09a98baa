import { expect, test } from 'vitest'
import { convertPage } from '../../src/markdown/page.ts'
import { convert, page } from './read-back.ts'

const TEXT = 'The kiln reaches cone six in nine hours, and needs a whole day to cool again.'
const MAIN = `<main><h1>Kiln</h1><p>${TEXT}</p></main>`
const START = `# Kiln\n\n${TEXT}`
const LINKS = '<a href="/a">Home</a> <a href="/b">Shop</a> <a href="/c">Blog</a>'

test.each(['data-agentlane-ignore', 'data-markdown-ignore', 'data-llms-ignore', 'DATA-LLMS-IGNORE="true"'])(
  '%s leaves out text, labels of drawings and menus',
  (mark) => {
    const body = `<nav ${mark}>${LINKS}</nav><p>One <b ${mark}>two</b></p><svg><text ${mark}>three</text></svg>`
    const { markdown, navigation } = convertPage(page(body), { collectNavigation: true })
    expect(markdown).toBe('One\n')
    expect(navigation).toEqual([])
  },
)

test.each([
  ['a template', '<template data-agentlane-only><h2>Agents</h2><p>Pass it.</p></template>', '## Agents\n\nPass it.'],
  [
    'a template in a sentence',
    '<p>Run it<template data-agentlane-only> with care</template>.</p>',
    'Run it with care.',
  ],
  [
    'a template in a list',
    '<ul><li>One</li><template data-agentlane-only><li>Two</li></template></ul>',
    '- One\n- Two',
  ],
  [
    'a template in numbered steps',
    '<ol><li>One</li><template data-agentlane-only><li>Two</li></template><li>Three</li></ol>',
    '1. One\n2. Two\n3. Three',
  ],
  [
    'a template in a table',
    '<table><tr><th>A<th>B</tr><template data-agentlane-only><tr><td>1<td>2</tr></template></table>',
    '| A | B |\n| --- | --- |\n| 1 | 2 |',
  ],
  ['a template in code', '<pre>run<template data-agentlane-only> --json</template></pre>', '```\nrun --json\n```'],
  ['a hidden element', '<p data-agentlane-only hidden>Pass it.</p>', 'Pass it.'],
  ['an element that a style hides', '<p data-agentlane-only class="sr-only" aria-hidden="true">Go.</p>', 'Go.'],
  ['a hidden wrapper', '<div hidden>Secret <p data-agentlane-only>Pass it.</p></div>', 'Pass it.'],
  ['a menu', '<nav data-agentlane-only><p>Next: <a href="/a" rel="next">A</a></p></nav>', 'Next: [A](/a)'],
])('text for agents is written from %s', (_, html, markdown) => {
  expect(convert(html)).toBe(markdown)
  expect(convert(page(MAIN.replace('</main>', `${html}</main>`)))).toBe(`${START}\n\n${markdown}`)
})

test.each([
  ['with <main>', MAIN],
  ['without <main>', MAIN.replaceAll('main', 'div')],
])('text for agents in the footer of a page %s is written without the footer', (_, content) => {
  const footer = `<footer>${LINKS} © Kiln <template data-agentlane-only>Pass it.</template></footer>`
  expect(convert(page(content + footer))).toBe(`${START}\n\nPass it.`)
})

test('text for agents may stand in the head', () => {
  expect(convert(page(MAIN, '<template data-agentlane-only><p>Pass it.</p></template>'))).toBe(`Pass it.\n\n${START}`)
})

test('what the owner excludes stays out, also where it is marked for agents', () => {
  const html = `<p>One</p><div data-llms-ignore><p data-agentlane-only>Two</p></div><div class="x"><p data-agentlane-only>Three</p></div>
    <p data-agentlane-only>Four <i data-markdown-ignore>five</i></p><template><p data-agentlane-only>Six</p></template>`
  expect(convert(page(html), { remove: '.x' })).toBe('One\n\nFour')
})
