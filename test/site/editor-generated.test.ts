import { describe, expect, test } from 'vitest'
import { arranged, meta, outline, page } from './editor-site.ts'

const range = (count, write) => Array.from({ length: count }, (_, index) => write(index))

test('guides come before generated pages, and lists, listings and stubs give way', () => {
  const stub = '<html><body><div>Loading...</div><div>No Matches</div></body></html>'
  const site = {
    '/': page('Kiln'),
    '/classCone.html': page('Cone Class Reference'),
    '/classCone-members.html': page('Member List', { heading: 'Cone Member List' }),
    '/class-use/Cone.html': page('Uses of Class kiln.Cone'),
    '/cone_8h_source.html': page('cone.h Source File', { heading: 'cone.h', body: '<pre>int a;\nint b;</pre>' }),
    '/example.html': page('An example', { body: '<pre>int a;\nint b;</pre>' }),
    '/releaselog/3_1.html': page('Kiln 3.1'),
    '/uses.html': page('Uses of wax'),
    '/way.html': page('Function Calling'),
    ...Object.fromEntries(range(20, (index) => [`/find/${index}.html`, stub])),
  }
  expect(outline(site)).toEqual([
    ...[
      '/',
      '/example.html',
      '/uses.html',
      '/way.html',
      '/classCone.html API reference',
      '/releaselog/3_1.html (Release notes)',
    ],
    ...['/classCone-members.html (Indexes)', '/class-use/Cone.html (Indexes)', '/cone_8h_source.html (Source code)'],
  ])
})

describe('a block that stands on most pages is no summary and no description', () => {
  const banner = '<p>Please tell us what you think in our short questionnaire.</p>'
  const text = (name) => `<p>Here is all that there is to know on number ${name}.</p>`
  test.each([
    ['above the title', (name) => `<html><title>${name}</title>${banner}<h1>${name}</h1>${text(name)}`],
    ['under the title', (name) => page(name, { body: banner + text(name) })],
  ])('%s', (_, write) => {
    const { description, entries } = arranged({ '/': write('0'), '/a': write('1'), '/b': write('2'), '/c': write('3') })
    expect([description, ...entries.map((entry) => entry.description)]).toEqual(
      [0, 0, 1, 2, 3].map((name) => `Here is all that there is to know on number ${name}.`),
    )
  })
})

test("a generator's template is no description, and its suffix no title", () => {
  const classPage = (name, description) =>
    page(`${name} (Kiln 3 API)`, {
      heading: `Class ${name}`,
      head: meta('description', description),
      body: `<div class="type-signature">public final class ${name} extends Object implements Serializable, Comparable, Cloneable</div><p>One of the cones that bend in the heat: ${name}.</p>`,
    })
  const { siteName, entries } = arranged({
    ...Object.fromEntries(
      range(12, (n) => [`/kiln/C${n}.html`, classPage(`C${n}`, `declaration: package: kiln, class: C${n}`)]),
    ),
    '/kiln/Own.html': classPage('Own', 'A declaration of the heat.'),
  })
  expect(siteName).toBe('Kiln 3 API')
  expect(entries[0]).toMatchObject({ title: 'C0', description: 'One of the cones that bend in the heat: C0.' })
  expect(entries.at(-1).description).toBe('A declaration of the heat.')
})

test("a member's description is not its class's", () => {
  const body =
    '<h2>Functions</h2><div class="member-signature">int cone</div><p>Gives the cone that this firing reaches.</p>'
  expect(arranged({ '/a': page('Firing', { body }) }).entries[0].description).toBeUndefined()
})

test('with a folder for each language, untranslated copies come last', () => {
  const site = {
    '/da/': page('Ovn', { lang: 'da' }),
    '/da/fire': page('Fire'),
    '/da/cool': page('Cool'),
    '/en/': page('Kiln'),
    '/en/cool': page('Cool'),
    '/en/fire': page('Fire'),
    // The template states the wrong language.
    '/fr/': page('Four'),
    '/fr/fire': page('Cuire'),
  }
  expect(outline(site).map((line) => line.replace(/ \w+$/, ''))).toEqual([
    ...['/en/', '/en/cool', '/en/fire', '/da/ (Danish (da))', '/fr/ (French (fr))', '/fr/fire (French (fr))'],
    ...['/da/cool (Untranslated copies)', '/da/fire (Untranslated copies)'],
  ])
})

test('a list of links called "Index" is optional, unless it is the page of a folder', () => {
  const links = page('Index', { body: range(9, (n) => `<p><a href="/topics/${n}.html">Topic ${n}</a>`).join('') })
  expect(outline({ '/': links, '/ix.html': links, '/sort.html': page('Alphabetical order') })).toEqual([
    '/',
    '/sort.html',
    '/ix.html (Indexes)',
  ])
})
