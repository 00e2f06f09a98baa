// Some Markdown is read without the parser, for speed. The result must be the parser's all the same.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { headingsOf, mainHeadingOf, plainText } from '../../src/search/outline.ts'

const holds = (property) => fc.assert(property, { seed: 25, numRuns: 4000 * Number(process.env.FUZZ ?? 1) })
const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''))

test('a title of words, code, links and bold has the text that the parser gives', () => {
  const inner = madeOf(
    'a',
    'B2',
    'é',
    ' ',
    '\u00a0',
    '\t',
    '_',
    '`',
    '`c d`',
    '`*`',
    '_`e`_',
    ' _`e`_ ',
    '**',
    '*',
    '.',
    '(',
    ']',
    '!',
    '>',
    ...['[', '](/a_b#c)', '[d](/e)', '[`f]`](g)', ')'],
  )
  const titles = fc.tuple(fc.constantFrom('', '**'), inner).map(([mark, text]) => mark + text + mark)
  // A comment shows nothing, and sends the title through the parser.
  holds(fc.property(titles, (title) => void expect(plainText(title)).toBe(plainText(`${title} <!---->`))))
})

test('the main heading is the first of level 1 that the parser finds', () => {
  const pages = madeOf(
    ...['# ', '#', '## ', 'Kiln', '[a]', '\n', '\n\n', '\r\n', '\r', '===', ' ', '\t', '```\n', '> ', '- ', '\uFEFF'],
    '\n\n[a]: /a\n',
  )
  holds(
    fc.property(pages, (page) => {
      expect(mainHeadingOf(page)).toBe(headingsOf(page).find(({ level }) => level === 1)?.text)
    }),
  )
})
