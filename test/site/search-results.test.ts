import { expect, test } from 'vitest'
import { searchMarkdown, searchOutcome, searchResults } from '../../src/site/formats/search-results.ts'
import { readQuery } from '../../src/site/search-query.ts'

const text = `## Parsing\n\n${'A parser reads tags. '.repeat(40)}\n\n\`\`\`\nparse()\n\`\`\``
const passage = { path: '/html', link: '/html.md', headings: ['HTML', 'Parsing'], text, score: 1 }
const found = { query: 'parse *helm* charts', passages: [passage], answered: false, unmatched: ['*helm*', 'charts'] }

test('no answer is said in one line, with the missing words and where to look, and results are cut short', () => {
  const [, line] = searchMarkdown(found, 'https://site.test').split('\n\n')
  expect(line).toMatch(/^This site seems to have no answer\. No result has “\\\*helm\\\*”, “charts”\. .*\/llms\.txt/)
  const { answered, results } = searchResults(found, '')
  expect([answered, results[0].text]).toEqual([false, expect.stringMatching(/^## Parsing\n\n.{200,300}\n\n…$/)])
})

test('an answer keeps its text, and still names the missing words', () => {
  expect(searchMarkdown({ ...found, answered: true }, '')).toMatch(/\n\nNo result has .*“charts”\.\n\n[\s\S]*parse\(\)/)
})

test.each([[[passage]], [[]]])('an index that lacks pages never says that there is no answer (%#)', (passages) => {
  const unfinished = { ...found, passages, cut: 'unfinished' }
  expect(searchResults(unfinished, '')).toMatchObject({ answered: undefined, results: passages.map(() => ({ text })) })
  expect(searchOutcome(unfinished, '').answered).toBeUndefined()
  expect(searchMarkdown(unfinished, '')).not.toContain('no answer')
})

test('only a pasted error may be longer than 1,000 characters', () => {
  const trace = (frames) => `Error: closed${'\n    at run (/app/main.js:1:2)'.repeat(frames)}`
  expect(readQuery({ q: trace(100) }).words).toBe(trace(100))
  for (const q of [trace(400), 'word '.repeat(300)]) expect(() => readQuery({ q })).toThrow('at most 1,000 characters')
})
