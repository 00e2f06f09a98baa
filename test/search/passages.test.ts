import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { filler, htmlPage, page, searcher } from './site.ts'

const firstHit = async (markdown, words) => (await searcher([page('/a', markdown)])(words))[0]
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n')
const codeOf = (markdown) =>
  new MarkdownIt()
    .parse(markdown, {})
    .filter(({ type }) => type === 'fence')
    .map(({ info, content }) => ({ info, lines: content.trimEnd().split('\n') }))

test('a result has the headings above it, and its section', async () => {
  expect(await firstHit('# Guide\n\n## Install\n\nFirst.\n\n### On Linux\n\nUse apt.\n\n## Run\n\nGo.', 'apt')).toEqual(
    {
      path: '/a',
      section: 'on-linux',
      headings: ['Guide', 'Install', 'On Linux'],
      text: '### On Linux\n\nUse apt.',
      score: expect.any(Number),
    },
  )
})

test('text before the first heading has no section', async () => {
  expect(await firstHit('A preface.\n\n# Guide', 'preface')).not.toHaveProperty('section')
})

test('a definition is a passage of its own, under the one that holds it', async () => {
  const html = `<h1>Queues</h1><dl><dt id="Queue">class Queue</dt><dd><p>Holds items.</p><dl>
    <dt id="Queue.put">put(item, block, timeout)</dt><dd><p>Appends.</p></dd>
    <dt id="Queue.get">get()</dt><dd><p>Takes.</p></dd></dl></dd></dl>`
  const [hit] = await searcher([htmlPage('/a', html)])('appends')
  expect(hit).toMatchObject({ section: 'Queue.put', headings: ['Queues', 'class Queue', 'put(…)'] })
  expect(hit.text).toMatch(/^\S.*put.*\s+Appends\.$/)
})

test('a term that stands alone is explained by the paragraphs after it, up to the next term', async () => {
  const search = searcher([
    htmlPage(
      '/a',
      `<h1>Options</h1><dl><dt id="dry">--dry-run</dt><dd></dd></dl><p>Writes nothing.</p>
      <dl><dt id="merge">--merge</dt><dd><p>Joins.</p></dd></dl><p>Also see the guide.</p>`,
    ),
  ])
  const [hit] = await search('--dry-run')
  expect(hit.section).toBe('dry')
  expect(hit.text).toMatch(/^\S.*--dry-run.*\s+Writes nothing\.$/)
  expect((await search('--merge'))[0].text).toMatch(/Joins\.$/)
})

test('a bold term of two lines is named by its first', async () => {
  const html = '<h1>Pragmas</h1><dl><dt id="busy"><b>busy;<br>busy = 1;</b></dt><dd><p>Waits.</p></dd></dl>'
  expect(await searcher([htmlPage('/a', html)])('waits')).toMatchObject([{ headings: ['Pragmas', 'busy;'] }])
})

test('a term that is only a link is no section', async () => {
  const html = '<h1>Guide</h1><dl><dt><a href="/b">Caching</a></dt><dd><p>In brief.</p></dd></dl>'
  expect(await searcher([htmlPage('/a', html)])('caching')).toMatchObject([{ section: 'guide', headings: ['Guide'] }])
})

test('code spans stay apart when a link between them is dropped', async () => {
  const { text, headings } = await firstHit('# A\n\n## run \\[source\\]\n\n`run()`[`[source]`](/src#run)`x`', 'run')
  expect(text).toContain('`run()` `[source]` `x`')
  expect(headings).toEqual(['A', 'run'])
})

test('a code block that fits stays whole, with the line that introduces it', async () => {
  const code = lines(40, (at) => `step(${at === 39 ? 'needle' : at})`)
  const { text } = await firstHit(`# A\n\n${filler(1, 190)}\n\nLike this:\n\n\`\`\`js\n${code}\n\`\`\`\n`, 'needle')
  expect(text).toContain(`Like this:\n\n\`\`\`js\n${code}\n\`\`\``)
})

test.each([
  ['alone', '', ''],
  ['in a list', '- Run:\n\n', '  '],
  ['in a nested list', '- A\n  - Run:\n\n', '    '],
  ['in a quote', '', '> '],
])('the middle of a long code block %s is fenced, and marked as cut', async (_, before, prefix) => {
  const code = ['```py', ...lines(900, (at) => `step(${at === 450 ? 'needle' : at})`).split('\n'), '```']
  const { text } = await firstHit(`# A\n\n${before}${code.map((line) => prefix + line).join('\n')}\n`, 'needle')
  const [block, ...others] = codeOf(text)
  expect([block.info, block.lines[0], block.lines.at(-1), others]).toEqual(['py', '…', '…', []])
  expect(block.lines).toContain('step(needle)')
  expect(text.length).toBeLessThanOrEqual(2000)
})

test('the middle of a table keeps its head', async () => {
  const rows = lines(600, (at) => `| ${at === 400 ? 'needle' : at} | value |`)
  const { text } = await firstHit(`# A\n\n| Name | Meaning |\n| --- | --- |\n${rows}`, 'needle')
  expect(text).toMatch(/^\| Name \| Meaning \|\n\| --- \| --- \|\n\| \d+ \|/)
  expect(text).toContain('| needle |')
})

test('a section that goes on ends in a mark, and a whole one does not', async () => {
  const markdown = `# A\n\n## Long\n\nStart.\n\n${lines(20, (at) => `${filler(at)}\n`)}\n## Short\n\nAll of it.`
  expect((await firstHit(markdown, 'start')).text).toMatch(/\n\n…$/)
  expect((await firstHit(markdown, 'short')).text).toBe('## Short\n\nAll of it.')
})

test.each([
  ['[guide](/guide "A title")', '[guide](/guide)'],
  ['[`run()`](/api#run)', '`run()`'],
  ['[above](#top)', 'above'],
  ['`[a](#b)`', '`[a](#b)`'],
])('the link %s is shown as %s', async (link, shown) => {
  expect((await firstHit(`Needle ${link}.`, 'needle')).text).toBe(`Needle ${shown}.`)
})

test("a link's target is not searched", async () => {
  expect(await firstHit('See [this](https://example.com/needle).', 'needle')).toBeUndefined()
})

test('what stands in an HTML comment is neither a heading, nor found, nor shown', async () => {
  const markdown = '# A\n\nFirst.\n\n<!--\n## Retired plan\n\nOld words.\n-->\n\nSecond.'
  expect(await firstHit(markdown, 'retired plan old words')).toBeUndefined()
  expect(await firstHit(markdown, 'second')).toMatchObject({ section: 'a', text: '# A\n\nFirst.\n\nSecond.' })
})

test('a byte order mark and CRLF change no result', async () => {
  const markdown = `# A\n\nFirst.\n\n## B\n\n\`\`\`\n# needle\n\`\`\`\n\n${lines(20, (at) => `${filler(at)}\n`)}`
  const saved = page('/a', `\uFEFF${markdown.replaceAll('\n', '\r\n')}`, { title: 'A' })
  expect(await searcher([saved])('needle')).toEqual([await firstHit(markdown, 'needle')])
})
