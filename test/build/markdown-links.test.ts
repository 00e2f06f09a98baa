import { expect, test } from 'vitest'
import { BASE, manyPages, page, site } from './site.ts'

const ROOT = `${BASE}/v2`
const OPTIONS = { site: { baseUrl: ROOT }, excludePaths: ['/closed.html'], maxHtmlBytes: 5000 }
const FILES = {
  ...Object.fromEntries(
    ['index', 'a', 'a/index', 'b/index', 'sitemap', 'crème (old)', 'closed', 'own'].map((name) => [
      `${name}.html`,
      page(name),
    ]),
  ),
  'own.md': '# Own\n\nSee [a](a.html).\n',
  'large.html': page('Large', 'word '.repeat(1000)),
}
const linking = (href) => ({ ...FILES, 'from.html': page('From', `<p>Read <a href="${href}">this</a> first.</p>`) })

test.each([
  ['a.html', '/a.md'],
  ['a', '/a.md'],
  ['a/', '/a/index.md'],
  ['b', '/b/index.md'],
  ['b/index.html#part', '/b/index.md#part'],
  ['./', '/index.md'],
  [`${ROOT}/a.html`, '/a.md'],
  ['sitemap.html', '/sitemap.html.md'],
  ['crème (old).html', '/cr%C3%A8me%20(old).md'],
  ['own.html', '/own.md'],
  ['a.html?tab=2', '/a.html?tab=2'],
  ['closed.html', '/closed.html'],
  ['large.html', '/large.html'],
  ['gone.html', '/gone.html'],
  ['plan.pdf', '/plan.pdf'],
])('without negotiation a link to %s leads to %s', async (href, path) => {
  const folder = site(linking(href))
  await folder.build(OPTIONS)
  for (const name of ['from.md', 'llms-full.txt']) expect(folder.read(name)).toContain(`[this](${ROOT}${path}) first`)
})

test("code, the canonical URL and the owner's Markdown stay as they are", async () => {
  const code = `[a](${ROOT}/a.html)`
  const folder = site({
    ...FILES,
    'from.html': page('From', `<pre>${code}</pre><p>A \` in <code>${code}</code> and <a href="a.html">b</a>.</p>`),
  })
  await folder.build(OPTIONS)
  expect(folder.read('from.md').split(code)).toHaveLength(3)
  expect(folder.read('from.md')).toContain(`[b](${ROOT}/a.md)`)
  expect(folder.read('from.md')).toContain(`canonical_url: ${ROOT}/from.html`)
  expect(folder.read('own.md')).toBe(FILES['own.md'])
})

test("where the host negotiates, a link keeps the page's own URL", async () => {
  const folder = site(linking('a.html'))
  await folder.build(OPTIONS, { negotiates: true })
  expect(folder.read('from.md')).toContain(`[this](${ROOT}/a.html)`)
})

test('llms-full.txt is split between pages to fit a limit, and is one file again without it', async () => {
  const folder = site(manyPages(60))
  await folder.build()
  const sourcesOf = (text) => text.match(/^Source: .*/gm)
  const whole = folder.read('llms-full.txt')
  await folder.build({}, { maxFileBytes: 10_000 })
  const parts = [folder.read('llms-full.txt')]
  for (const part of parts) {
    const next = part.match(/goes on in <.*\/(.*)>\.\n$/)?.[1]
    if (next) parts.push(folder.read(next))
  }
  expect(parts.length).toBeGreaterThan(2)
  expect(parts.flatMap(sourcesOf)).toEqual(sourcesOf(whole))
  await folder.build()
  expect(folder.names().filter((name) => name.startsWith('llms-full'))).toEqual(['llms-full.txt'])
})
