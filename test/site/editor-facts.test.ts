import fc from 'fast-check'
import { expect, test } from 'vitest'

import { factsOf } from '../../src/site/editor/facts.ts'
import { menu, page, read } from './editor-site.ts'

const PROSE = 'The kiln takes four hours to cool.'

test.each([
  [`# Title\n\n${PROSE} Do not open it.`, PROSE],
  [`# Title\r\nThe kiln takes four\r\nhours to cool.\r\n\r\nMore.`, PROSE],
  [`Title\n=====\n\n${PROSE}`, PROSE],
  ['The **kiln** takes [four _hours_](http://localhost/a_(b)) to ![icon](/i.png)`cool`.', PROSE],
  [`\`\`\`\nSome code.\n\nMore code.\n\`\`\`\n\n> A note.\n\n- A list.\n\n<Tabs>\n\n${PROSE}`, PROSE],
  [`**Source code:** [kiln.py](/k).\n\nNew in version 2.\n\n[A link to elsewhere.](/a)\n\n${PROSE}`, PROSE],
  [`Welcome! ${PROSE} More.`, `Welcome! ${PROSE}`],
  [
    'It reads files of many kinds, e.g. CSV from version 1.2 on. More.',
    'It reads files of many kinds, e.g. CSV from version 1.2 on.',
  ],
  ['Call `a_b(*args)` with \\[brackets\\] and snake_case.', 'Call a_b(*args) with [brackets] and snake_case.'],
  ['窯は四時間で冷えます。', '窯は四時間で冷えます。'],
  ['# FAQ\n\n## Is it hot?\n\nYes, it is very hot indeed.', undefined],
  [`# Blog\n\n## [A post](/post)\n\n${PROSE}`, undefined],
  [`# FAQ\n\n## It will not cool.\n\n${PROSE}`, undefined],
  [`# Calls\n\n## \`cool()\`\n\n${PROSE}`, undefined],
  [`# Calls\n\n- \`cool(hours)\`\n\n${PROSE}`, undefined],
  ['The kiln takes four hours to cool [\\[1\\]](#note).', PROSE],
  ['# Title\n\nMarch 2026', undefined],
])('the first sentence of %j is %j', (markdown, sentence) => {
  expect(factsOf({ markdown }, '/a', () => undefined).sentence).toBe(sentence)
})

test.each([
  ['# FAQ\n\n## Is it hot?\n\nYes.\n\n## Why?\n\nFire.', 'Is it hot? Why?'],
  ['# Calls\n\n## Kiln\n\n### `fire()`\n\n### `cool()`', 'fire(); cool()'],
  ['Fire\r\n-\r\n\r\nCool\r\n--- \r\n', 'Fire; Cool'],
  ['# Calls\n\n## `fire()`', undefined],
  [`# Cooling\n\n${PROSE}\n\n## Slow\n\n## Fast`, undefined],
])('the topics of %j are %j', (markdown, topics) => {
  expect(factsOf({ markdown }, '/a', () => undefined).topics).toBe(topics)
})

test('no link target reaches a sentence, wherever a long paragraph is cut', () => {
  const link = fc.nat(200).map((length) => `[\`a[0]\` b](http://localhost/${'x'.repeat(length)}#c)`)
  const words = fc.array(fc.oneof(link, fc.constant('some more plain words and')), { maxLength: 80, size: 'max' })
  fc.assert(
    fc.property(words, fc.constantFrom(0, 19_800), (parts, before) => {
      const markdown = `- ${'x'.repeat(before)}\n\n${parts.join(' ')}`
      expect(factsOf({ markdown }, '/a', () => undefined).sentence ?? '').not.toMatch(/localhost|\]\(/)
    }),
    { seed: 15, numRuns: 300 },
  )
})

const LONG = `${PROSE} `.repeat(30)
test.each([
  ['/404.html', 'Oops', PROSE, 'error'],
  ['/de/404/', 'Nicht gefunden', PROSE, 'error'],
  ['/status/404', '404 Not Found', PROSE, undefined],
  ['/search.html', 'Search', PROSE, 'search'],
  ['/docs/search/', 'Search', '', 'search'],
  ['/search.html', 'Search', LONG, undefined],
  ['/guide/search', 'Search', PROSE, undefined],
  ['/genindex-A.html', 'Index', '', 'index'],
  ['/blog/page/2/', 'Blog', PROSE, 'index'],
  ['/api/archive', 'Archive', PROSE, undefined],
  ['/api/tags', 'Tags', '## `addTag()`\n\nAdds a tag.', undefined],
  ['/_static/macros.html', '', PROSE, 'template'],
  ['/_static/demo.html', 'Demo', PROSE, undefined],
  ['/blog/archive/2026/', '2026', '', 'index'],
  ['/blog/2026/', 'Our year', PROSE, undefined],
  ['/blog/category/glaze/', 'Glaze', '', 'tags'],
  ['/docs/category/glaze/', 'Glaze', '', undefined],
  ['/blog/tags/', 'Tags', '', 'tags'],
  ['/blog/tags/glaze', '2 posts tagged with "glaze"', PROSE, 'tags'],
  ['/templates/tags/if', 'if', PROSE, undefined],
  ['/CHANGELOG.html', 'Changes', PROSE, 'releases'],
  ['/releases/1.2.html', 'Kiln 1.2', PROSE, 'releases'],
  ['/api/releases/create', 'Create a release', PROSE, undefined],
])('the kind of %s, titled %j', (path, title, markdown, kind) => {
  expect(factsOf({ title, markdown }, path, () => undefined).kind).toBe(kind)
})

test('pages with the same menus have the same navigation, which names no host', () => {
  const navigationAt = (path, more) => {
    const html = page('A', {
      nav: menu('/a', ['Group', 'https://site.test/b', 'https://other.example/c', '/d.pdf']) + more,
    })
    return JSON.parse(read(path, html).navigation)
  }
  const expected = [
    [
      { path: '/a', text: '/ax', groups: [] },
      { path: '/b', text: 'https://site.test/bx', groups: ['Group'] },
    ],
  ]
  expect(navigationAt('/a', menu('#one', '#two', '#three') + menu('/b'))).toEqual(expected)
  expect(navigationAt('/b', menu('/a', '/e'))).toEqual(expected)
  expect(read('/a', page('A')).navigation).toBeUndefined()
})

const THREE = '<a href="/x">X</a><a href="/y">Y</a><a href="/z">Z</a>'
test.each([
  `<nav aria-label="Breadcrumbs">${THREE}</nav>`,
  `<nav class="pagination-nav">${THREE}</nav>`,
  `<div class="related" role="navigation">${THREE}</div>`,
  `<aside><h3>This Page</h3><ul><li>${THREE}</ul></aside>`,
  '<aside><a href="/">Home</a><a href="/x" rel="prev">X</a><a href="/y" title="next chapter">Y</a></aside>',
  '<aside><h3><a href="/contents">Table of Contents</a></h3><ul><li><a href="#">A</a></ul></aside>',
])('what only says where one page stands is no navigation: %s', (nav) => {
  expect(read('/a', page('A', { nav })).navigation).toBeUndefined()
})
