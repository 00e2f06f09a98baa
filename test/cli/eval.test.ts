import { afterAll, expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { page } from '../support/site.ts'

const lines = (...questions) => `${questions.map((each) => JSON.stringify(each)).join('\n')}\n`
const LID = { query: 'when to open the lid', pages: ['/firing'] }
const GLAZE = { query: 'mix a glaze', pages: ['/firing'] }
const FILES = {
  spellings: lines(
    ...['/firing.html', 'firing.md', 'https://kiln.example/docs/firing.md?section=cooling', '/docs/firing#cooling'].map(
      (path) => ({ ...LID, pages: ['/', path], text: 'Open the  lid below max_heat in the cafe\u0301' }),
    ),
  ),
  windows: Buffer.from(
    `\uFEFF\r\n${lines(LID, { query: 'unknown', pages: [] }).replaceAll('\n', '\r\n\r\n')}`,
    'utf16le',
  ),
  misses: lines(LID, LID, GLAZE, { ...LID, text: 'at 950' }),
  moved: lines(LID, { ...LID, pages: ['/cooling'] }),
  broken: `${lines(LID)}{"query": "a",\n`,
  misnamed: lines({ query: 'lid', page: '/firing' }),
  unanswered: lines({ query: 'lid', pages: [] }),
}
const { path, remove } = makeFolder({
  'site/index.html': page('Kiln'),
  'site/firing.html': page(
    'Firing',
    '<h2>Bisque</h2><p>Hold at 950.</p><h2>Cooling</h2><p>Open the <b>lid</b> below <code>max_heat</code> in the café.</p>',
  ),
  ...FILES,
})
afterAll(remove)
const run = (...args) => runCli(['eval', 'site', ...args], { cwd: path, env: { HOME: `${path}/home` } })

test('a page may be named in any spelling, and its text without the markup', async () => {
  expect(await run('spellings', '--base-url', 'https://kiln.example/docs')).toMatchObject({
    code: 0,
    stdout: 'First: 4 of 4 (100%). In the top five: 4 of 4 (100%).\n',
  })
})

test('a file saved on Windows is read, and a question without a page is skipped', async () => {
  expect(await run('windows')).toMatchObject({
    code: 0,
    stdout: 'Skipped, as they name no page: 1.\nFirst: 1 of 1 (100%). In the top five: 1 of 1 (100%).\n',
  })
})

test('each miss is printed, and fails the run below --min', async () => {
  expect(await run('misses')).toMatchObject({
    code: 1,
    stdout: `Miss, line 3: mix a glaze
  wanted /firing
  got    nothing
Miss, line 4: when to open the lid
  wanted /firing, with "at 950"
  got    /firing.html
First: 2 of 4 (50%). In the top five: 2 of 4 (50%). That is below --min 100.
`,
  })
  expect((await run('misses', '--min', '50')).code).toBe(0)
})

test.each([
  [['moved', '--min', '0'], 'the site has no page /cooling (line 2)'],
  [['broken'], 'broken, line 2: it is not JSON'],
  [['misnamed'], 'line 1: "pages" is missing'],
  [['unanswered'], 'has no question with a page'],
  [['nowhere'], 'there is no such file'],
  [['misses', '--min', '101'], '--min: "101" is not a number from 0 to 100'],
])('%j is an error', async (args, message) => {
  expect(await run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) })
})
