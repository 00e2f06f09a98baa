// What the two tools give, through an official client.
import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { pieceOf } from '../../src/mcp/tools/long-text.ts'
import { idOf, partsOfId } from '../../src/mcp/tools/part-id.ts'
import { serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { send } from '../support/http.ts'
import { connect } from '../support/mcp.ts'
import { page } from '../support/site.ts'

const paragraphs = (name, count) =>
  Array.from({ length: count }, (_, at) => `<p>${name} step ${at} ${'of the long procedure '.repeat(10)}</p>`).join('')

const folder = makeFolder({
  'index.html': page('Kiln', '<p>Welcome to the pottery.</p>'),
  'guide/firing.html': page(
    'Firing',
    '<p>See <a href="/glaze.html">glazes</a>.</p><h2 id="first">Bisque</h2><p>Hold at 950 degrees.</p>' +
      '<h2>Cooling</h2><p>Open the <a href="/lid">lid</a> below 100 degrees.</p>' +
      '<dl><dt id="kiln.vent">kiln.vent()</dt><dd>Lets out the fumes.</dd></dl>',
  ),
  'glaze.html': page('Glaze', '<p>Glazes melt at 1200 degrees.</p>'),
  'café.html': page('Café', '<h2>Crème</h2><p>Cups for cream.</p><h2>Tea</h2><p>Bowls.</p>'),
  'long.html': page(
    'Long',
    ['Wedging', 'Throwing', 'Trimming'].map((name) => `<h2>${name}</h2>${paragraphs(name, 120)}`).join(''),
  ),
  'staff.html': page('Staff', '<p>The safe opens with 4711.</p>'),
  'old.html': page('Old', '<p>The safe opened with 4711.</p>'),
  'denied.html': page('Denied', '<p>The safe will open with 4711.</p>'),
  'robots.txt': 'User-agent: *\nDisallow: /denied\n',
  'notes.txt': 'The safe has 4711.',
})
let server = { url: '', lines: [], close() {} }
beforeAll(async () => {
  server = await serveCli(folder.path, ['--exclude', '/staff*', '--unlist', '/old*', '--title', 'Kiln manual'])
})
afterAll(async () => {
  await server.close()
  folder.remove()
})

const client = () => connect('2025', `${server.url}/mcp`)
const call = async (tool, given) => (await client()).call(tool, given)
const errorOf = ({ isError, content }) => isError && content[0].text

test('serve prints the line that adds it to a client', () => {
  expect(server.lines).toContain(`  claude mcp add --transport http docs ${server.url}/mcp`)
})

test('the descriptions name the site', async () => {
  for (const { description } of (await client()).tools) expect(description).toContain('Kiln manual')
})

describe('search', () => {
  test('gives what the search over HTTP gives, with ids', async () => {
    const { text } = await send(server.url, '/.well-known/search?q=degrees', { accept: 'application/json' })
    const { results, ...others } = (await call('search', { query: 'degrees' })).structuredContent
    expect([results.map(({ id, ...result }) => result), others]).toEqual([
      JSON.parse(text).results,
      { answered: true, unmatched: [] },
    ])
    expect(results.map(({ id }) => id)).toContain('/guide/firing.html#bisque')
  })

  test.each([
    [{ limit: 1 }, 1],
    [{ limit: '2' }, 2],
    [{ limit: 0 }, 3],
    [{ limit: 500, path: null, lang: null }, 3],
    [{ path: '/guide/' }, 2],
    [{ lang: 'de' }, 0],
  ])('with %j gives %i', async (given, count) => {
    expect((await call('search', { query: 'degrees', ...given })).structuredContent.results).toHaveLength(count)
  })

  test.each([
    [undefined, 'This is no search: give the words to search for in query.'],
    [{ query: ' ' }, 'This is no search: give the words to search for in query.'],
    [{ query: ['lid'] }, 'query takes one string.'],
    [
      { query: 'a'.repeat(1001) },
      'This is no search: a search has at most 1,000 characters, or 10,000 if it is a pasted error.',
    ],
    [{ query: 'lid', limit: -1 }, 'This is no search: limit is a number from 1 to 20.'],
    [{ query: 'lid', lang: '<b>' }, 'This is no search: lang is a language tag, such as en or pt-BR.'],
  ])('says what is wrong with call %#', async (given, message) => {
    expect(errorOf(await call('search', given))).toBe(message)
  })

  test('finds nothing that is excluded, unlisted or denied', async () => {
    expect((await call('search', { query: 'safe 4711' })).structuredContent).toEqual({
      results: [],
      answered: false,
      unmatched: ['safe', '4711'],
      note: expect.stringContaining('Nothing matches'),
    })
  })
})

describe('fetch', () => {
  test.each([
    ['/guide/firing.html', '/guide/firing.html'],
    [' guide/firing ', '/guide/firing.html'],
    ['/guide/firing.md', '/guide/firing.html'],
    ['/guide/firing/', '/guide/firing.html'],
    ['{url}/guide/firing.html?utm_source=chatgpt.com#:~:text=lid', '/guide/firing.html'],
    ['{url}/guide/firing.md?section=cooling', '/guide/firing.html#cooling'],
    ['/guide/firing#first', '/guide/firing.html#bisque'],
    ['/guide/firing#kiln.vent', '/guide/firing.html#kiln.vent'],
    ['/café#Crème', '/caf%C3%A9.html#crème'],
    ['/caf%c3%a9#cr%C3%A8me', '/caf%C3%A9.html#crème'],
    ['/index.md', '/'],
    ['{url}', '/'],
  ])('reads %s as %s', async (given, id) => {
    expect((await call('fetch', { id: given.replace('{url}', server.url) })).structuredContent?.id).toBe(id)
  })

  test('gives a section alone, with absolute links', async () => {
    expect((await call('fetch', { id: '/guide/firing#cooling' })).structuredContent).toEqual({
      id: '/guide/firing.html#cooling',
      title: 'Firing › Cooling',
      url: `${server.url}/guide/firing.md?section=cooling`,
      text: `## Cooling\n\nOpen the [lid](${server.url}/lid) below 100 degrees.\n\n- **kiln.vent()**\n\n  Lets out the fumes.`,
    })
  })

  test('suggests the nearest sections for an unknown one', async () => {
    const message = errorOf(await call('fetch', { id: '/guide/firing#coolng' }))
    expect(message).toContain('The nearest are:\n\n- /guide/firing.html#cooling: Cooling\n')
  })

  test.each([
    '/staff',
    '/staff.html',
    '/%73taff.html',
    '/guide/../staff.md',
    '/old',
    '/denied',
    '/notes.txt',
    '/../etc/passwd',
  ])('has no page %s', async (id) => {
    expect(errorOf(await call('fetch', { id }))).toBe("The site's index has no such page. Use search to find it.")
  })

  test.each(['https://elsewhere.example/glaze.html', '//elsewhere.example/glaze.html', 'file:///glaze.html'])(
    'does not read %s',
    async (id) => {
      expect(errorOf(await call('fetch', { id }))).toMatch(/^This URL is not of this site/)
    },
  )

  test.each([
    ['/long', 360],
    ['/long#throwing', 120],
  ])('gives all of the long text %s, in pieces', async (first, steps) => {
    const { call } = await client()
    const texts = []
    for (let id = first; id; id = /To read on, fetch (\S+)\]/.exec(texts.at(-1))?.[1]) {
      texts.push((await call('fetch', { id })).structuredContent.text)
    }
    const found = texts.join('\n').match(/\w+ step \d+/g)
    expect([found.length, new Set(found).size]).toEqual([steps, steps])
    expect(Math.max(...texts.map(({ length }) => length))).toBeLessThan(25_000)
  })

  test("a long page's start lists its sections", async () => {
    const { text } = (await call('fetch', { id: '/long' })).structuredContent
    expect(text).toMatch(
      /^# Long\n.*:\n\n- \/long.html#wedging: Wedging\n- \/long.html#throwing: Throwing\n- \/long.html#trimming: Trimming$/s,
    )
    expect(errorOf(await call('fetch', { id: '/long#@999999' }))).toMatch(/^The text ends before/)
  })
})

test('a code block that is cut is closed, and opened again', () => {
  const markdown = '- Run:\n\n  ```sh\n  one\n  two\n  three\n  ```\n\nDone.'
  const first = pieceOf(markdown, 0, 30)
  expect(first.text).toBe('- Run:\n\n  ```sh\n  one\n  two\n  ```')
  expect(pieceOf(markdown, first.next, 30)).toEqual({ text: '  ```sh\n  three\n  ```\n\nDone.' })
})

test('the pieces of any text hold all of it, in whole characters', () => {
  const token = fc.constantFrom('word ', '\n', '\n\n', '\n```\n', '😀', '> ', '漢字')
  fc.assert(
    fc.property(fc.array(token, { maxLength: 200, size: 'max' }), fc.integer({ min: 8, max: 60 }), (tokens, length) => {
      const markdown = tokens.join('')
      for (let offset = 0; offset !== undefined; ) {
        const { text, next } = pieceOf(markdown, offset, length)
        expect(text).toContain(markdown.slice(offset, next).trimEnd())
        expect(text.isWellFormed()).toBe(true)
        expect(next ?? Number.POSITIVE_INFINITY).toBeGreaterThan(offset)
        offset = next
      }
    }),
    { seed: 1 },
  )
})

test('the id of any section reads back as that section', () => {
  const name = fc.string({
    unit: fc.constantFrom('a', '1', '@', '#', '%', '%41', ' ', '?', 'é', '"', '/', '\\'),
    minLength: 1,
  })
  fc.assert(
    fc.property(name, fc.nat(99_999), (section, offset) => {
      const part = { target: '/a?page=2', section, offset }
      expect(partsOfId(idOf(part), [])[0]).toEqual(part)
    }),
    { seed: 1 },
  )
})
