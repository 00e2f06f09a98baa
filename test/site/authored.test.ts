import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { withIncludes } from '../../src/site/authored/includes.ts'
import { menuOf } from '../../src/site/authored/menu.ts'
import { tidyAuthored, tidyMarkdown } from '../../src/site/authored/tidy.ts'
import { splitFrontMatter } from '../../src/site/page/authored.ts'

const F = '```'
const tidy = (text, isMdx = false) => tidyMarkdown(text, (target) => `/r/${target}`, isMdx).trimEnd()

describe('Markdown', () => {
  test.each([
    ['a comment', 'A<!-- b -->c\n\n<!--\n## Draft\n\nx\n-->\n\nD', 'Ac\n\nD'],
    ['line ends', 'A\r\n\r\nB\rC', 'A\n\nB\nC'],
    [
      'headings',
      '  ## The _quick_ way ##\n\nQ&amp;A\n---\n\n# snake_case_name',
      '## The *quick* way\n\n## Q&A\n\n# snake_case_name',
    ],
    ['an anchor at a heading', '### Set up\n<a id="setup"></a>\n\nText', '### Set up {#setup}\n\nText'],
    [
      'inline links',
      '[a](b.md "T") ![i](<c d.png>) [e](f(1).md)',
      '[a](/r/b.md "T") ![i](/r/c%20d.png) [e](/r/f(1).md)',
    ],
    [
      'reference links',
      '[a][X], [x][], [`y`] and [z].\n\n[x]: x.md\n[`y`]: y.md',
      '[a](/r/x.md), [x](/r/x.md), [`y`](/r/y.md) and [z].',
    ],
    [
      'HTML links and images',
      'See <a href="a.md">this</a> <img src="i.png" alt="I">',
      'See [this](/r/a.md) ![I](/r/i.png)',
    ],
    [
      'a centred title',
      '<div align="center">\n    <h1>Loom</h1>\n    <p>It weaves.</p>\n</div>',
      '# Loom\n\nIt weaves.',
    ],
    ['padded cells', '| a      | b |\n| ------ | - |\n| `c  d` | e |', '| a | b |\n| --- | - |\n| `c  d` | e |'],
    [
      "a comment's link",
      `${F}js\n// [a](./a.md#b)\nf('[a](./a.md)')\n${F}`,
      `${F}js\n// [a](/r/./a.md#b)\nf('[a](./a.md)')\n${F}`,
    ],
    ['details', '<details>\n<summary>More</summary>\n\nText\n\n</details>', 'More\n\nText'],
    ['a script', '<script setup>\nimport a from "b"\n\nlet c\n</script>\n\nText', 'Text'],
    ['what is marked to be ignored', 'A\n\n<div data-llms-ignore>\n\nB\n\n</div>\n\nC', 'A\n\nC'],
    [
      "MkDocs' blocks",
      '!!! note "Mind"\n\n    See [a](a.md).\n\nAfter',
      '**Note: Mind**\n\nSee [a](/r/a.md).\n\nAfter',
    ],
  ])('%s', (_, source, expected) => {
    expect(tidy(source)).toBe(expected)
  })

  test.each([
    `${F}html\n<!-- kept -->\n<Tabs>\n\n\n[a](b)\n</Tabs>\nimport a from 'b'\n${F}`,
    `${F}md\n# [a](./a.md)\n${F}`,
    `- ${F}\n  <!-- kept -->\n  ${F}`,
    `> ${F}\n> <!-- kept -->\n> ${F}`,
    'Text\n\n    <div>[a](b)</div>\n    <!-- kept -->',
    'Use `<!-- a -->` and `[a](b)` and `<Tab></Tab>`.',
    'It takes Array<String> and <YOUR_KEY>, $a_b$ and a[0].',
    'A note[^1].\n\n[^1]: Here',
    'import duties are high, and\n\nexport them later',
    '- a\n\n  b\n    - c\n\n> [!NOTE]\n> d  \n> e',
    '<a id="term"></a>\n**term**: a word',
  ])('leaves %j as it is', (source) => {
    expect(tidy(source)).toBe(source)
  })

  test('Markdown without tags, links or entities renders as it did', () => {
    const pieces = ['a', 'b c', '\n', '\n\n', '- ', '1. ', '> ', '  ', '    ', '`', '*', `\n${F}\n`, '\n# t\n', '|']
    const render = (text) => new MarkdownIt().render(text).replace(/\s+/g, '')
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((list) => list.join(''))
    fc.assert(
      fc.property(texts, (text) => void expect(render(tidy(text))).toBe(render(text))),
      { seed: 1, numRuns: 1000 },
    )
  })

  test('broken markup never throws, and loses no word after it', () => {
    const pieces = ['<A', '<A>', '</A>', '/>', ' b={', '}', '"', '<!--', '{/*', '\n', '`', '[', '](', '<table>', '  ']
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((list) => `${list.join('')}\n\nlast`)
    fc.assert(
      fc.property(texts, fc.boolean(), (text, isMdx) => void expect(tidy(text, isMdx)).toMatch(/last$/)),
      { seed: 1, numRuns: 1000 },
    )
  })

  test("beside a page, links are resolved against the page's URL, and front matter stays", () => {
    expect(tidyAuthored('---\ntitle: A\n---\n[b](../b.md#c) [d](#e)\n', 'https://x.test/g/h/a')).toBe(
      '---\ntitle: A\n---\n\n[b](https://x.test/g/b.md#c) [d](#e)\n',
    )
  })
})

describe('MDX', () => {
  test.each([
    ['imports and exports', "import A, {\n  B,\n} from 'a'\nexport const c = {\n\n  d: 1,\n}\n\n# T", '# T'],
    ['comments', 'A {/* b\nc */}d\n\n## T {/* #id */}', 'A d\n\n## T {#id}'],
    [
      'tabs',
      `<Tabs>\n  <TabItem value="l" label="Linux">\n    Run:\n\n    ${F}sh\n    apt \\\n      install\n    ${F}\n  </TabItem>\n</Tabs>`,
      `**Linux**\n\nRun:\n\n${F}sh\napt \\\n  install\n${F}`,
    ],
    [
      'tabs named in a list',
      "<Tabs items={['npm', 'yarn']}>\n<Tabs.Tab>A</Tabs.Tab>\n<Tabs.Tab>B</Tabs.Tab>\n</Tabs>",
      '**npm**\n\nA\n\n**yarn**\n\nB',
    ],
    [
      'a callout in a list',
      '1. Do\n\n   <Warning>\n     Mind it.\n   </Warning>\n2. Go',
      '1. Do\n\n   **Warning**\n\n   Mind it.\n\n2. Go',
    ],
    [
      'a card',
      '<Card\n  title="Start"\n  icon={<I a="}" />}\n  href="a.md"\n  description="Begin here."\n/>',
      '**[Start](/r/a.md)**\n\nBegin here.',
    ],
    [
      'a field',
      '<ParamField query="limit" type="integer" required>\n  How many.\n</ParamField>',
      '**`limit`** (integer, required)\n\nHow many.',
    ],
    [
      'components in a sentence',
      '<Kbd>C</Kbd> copies <Link to="a">it</Link>{" "}<Badge text="beta" />.',
      'C copies [it](/r/a) beta.',
    ],
    [
      'code as a child',
      '<CodeBlock language="js">\n  {`let a = 1\nlet b`}\n</CodeBlock>',
      `${F}js\nlet a = 1\nlet b\n${F}`,
    ],
  ])('%s', (_, source, expected) => {
    expect(tidy(source, true)).toBe(expected)
    if (!source.includes('{" "}')) expect(tidy(source, false)).toBe(expected)
  })
})

test.each([
  ['\ufeff---\r\nTitle: Keys\r\n---\r\nText', { title: 'Keys' }],
  ['\n---\ndraft: true\n---\nText', { draft: 'true' }],
  ['---\ntitle: A: b: c\ndraft: true\n---\nText', { draft: 'true' }],
  ['+++\ntitle = "Keys"\ndraft = true\n+++\nText', { title: 'Keys', draft: 'true' }],
])('the front matter of %j', (source, fields) => {
  const found = splitFrontMatter(source)
  expect([Object.fromEntries(found.fields), found.body]).toEqual([fields, 'Text'])
})

test.each([
  ["import Part from './part.mdx'\n\n<Part />", 'Shared'],
  ['<!--@include: ./part.mdx-->', 'Shared'],
  ["[x](./part.mdx ':include')", 'Shared'],
  [`${F}rs\n{{#include a.rs:main}}\n${F}`, `${F}rs\ntwo\n${F}`],
  [`${F}rs\n{{#include a.rs:1}}\n${F}`, `${F}rs\none\n${F}`],
  ['<<< a.rs', `${F}rs\none\ntwo\n${F}`],
  ['{{#include gone.md}}', '{{#include gone.md}}'],
  ['{{#include self.md}}', 'Once\n{{#include self.md}}'],
])('%j includes a file', async (source, expected) => {
  const files = {
    './part.mdx': '---\ntitle: x\n---\nShared',
    'a.rs': 'one\n// ANCHOR: main\ntwo\n// ANCHOR_END: main\n',
    'self.md': 'Once\n{{#include self.md}}',
  }
  const read = async (name) => files[name] && { name, text: files[name] }
  expect(tidy(await withIncludes(source, 'page.md', read))).toBe(expected)
})

test('a menu has the groups of its headings and of its nested lists', () => {
  const menu = menuOf(
    '# Summary\n\n[Intro](i.md)\n\n# Guide\n\n- [A](a.md "T")\n  - [B](b.md)\n- More\n  - [C](c.md)\n- [Soon]()',
  )
  expect(menu.map(({ target, groups }) => [...groups, target].join(' > '))).toEqual([
    'i.md',
    'Guide > a.md',
    'Guide > A > b.md',
    'Guide > More > c.md',
  ])
})
