import { chmodSync, statSync, symlinkSync } from 'node:fs'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { BASE, INDEX_FILES, page, site } from './site.ts'

const linksIn = (text) => [...new MarkdownIt().render(text).matchAll(/href="([^"]*)"/g)].map(([, url]) => url)

describe('pages', () => {
  test('each gets a .md file that the index links to', async () => {
    const files = {
      'index.html': 'index.md',
      'guide.html': 'guide.md',
      'guide/index.html': 'guide/index.md',
      'api/users.html': 'api/users.md',
      'old.htm': 'old.md',
      'both.html': 'both.md',
      'both.htm': 'both.htm.md',
      'sitemap.html': 'sitemap.html.md',
      'café (1) 50% #2.html': 'café (1) 50% #2.md',
    }
    const folder = site(Object.fromEntries(Object.keys(files).map((name, at) => [name, page(`Page ${at}`)])))
    expect((await folder.build()).warnings).toEqual([])
    expect(folder.names()).toEqual([...Object.entries(files).flat(), 'api/llms.txt', ...INDEX_FILES].sort())
    for (const [at, name] of Object.values(files).entries()) expect(folder.read(name)).toContain(`\n# Page ${at}\n`)
    for (const index of ['llms.txt', 'sitemap.md']) {
      const linked = linksIn(folder.read(index)).map((url) => decodeURIComponent(url.slice(BASE.length + 1)))
      expect(linked.sort()).toEqual(Object.values(files).sort())
    }
  })

  test("a folder's page also has its Markdown at its URL plus .md, where that name is free", async () => {
    const names = ['index', 'a/index', 'a/b/index', 'both/index', 'Both', 'sitemap/index', 'own/index', 'hand/index']
    const own = { 'own.md': 'Mine\n', 'hand/index.md': '# By hand\n' }
    const folder = site({ ...Object.fromEntries(names.map((name) => [`${name}.html`, page(name)])), ...own })
    const out = site()
    await folder.build({}, { out: out.path })
    await folder.build()
    for (const built of [folder, out]) {
      for (const name of ['a', 'a/b', 'hand']) expect(built.read(`${name}.md`)).toBe(built.read(`${name}/index.md`))
      expect(built.read('Both.md')).toContain('# Both\n')
      expect(built.names()).not.toContain('both.md')
      expect(built.read('sitemap.md')).toContain('[a/b/index]')
      expect(built.contents()).toMatchObject(own)
    }
  })

  test('the Markdown is what a server gives, with links on the base URL', async () => {
    const folder = site({ 'a/b.html': page('B', '<p>See <a href="../c.html">C</a>.</p>') })
    await folder.build({ site: { baseUrl: `${BASE}/v2/` }, postamble: (path) => `From ${path}` })
    const text = folder.read('a/b.md')
    expect(text).toMatch(/^---\ntitle: "?B"?\ncanonical_url: "?https:\/\/docs.example.com\/v2\/a\/b.html"?\n---\n/)
    expect(linksIn(text)).toEqual([`${BASE}/v2/llms.txt`, `${BASE}/v2/c.html`])
    expect(text).toMatch(/From \/a\/b.html\n$/)
    expect(folder.read('llms-full.txt')).toContain(`# B\n\nSee [C](${BASE}/v2/c.html).`)
    expect(folder.read('llms-full.txt')).not.toMatch(/canonical_url|From \/a|NAVIGATION/)
  })

  test('a long page lists no sections, which a file server cannot serve', async () => {
    const sections = ['One', 'Two', 'Three'].map((name) => `<h2>${name}</h2><p>${'word '.repeat(4000)}</p>`)
    const folder = site({ 'long.html': page('Long', sections.join('')) })
    await folder.build()
    expect(folder.read('long.md')).toContain('## Three')
    expect(folder.read('long.md')).not.toContain('?section=')
  })

  test('without a base URL, links start at the root', async () => {
    const folder = site({ 'a.html': page('A', '<p><a href="b">B</a></p>') })
    await folder.build({ site: { baseUrl: undefined } }, { basePath: '/docs/' })
    expect(linksIn(folder.read('a.md'))).toEqual(['/docs/llms.txt', '/docs/b'])
    expect(linksIn(folder.read('llms.txt'))).toEqual(['/docs/a.md'])
    expect(folder.read('llms-full.txt')).toContain('Source: /docs/a.html\n')
    expect(JSON.stringify(folder.contents())).not.toContain('invalid')
  })

  test('a page in another encoding is read as a browser would', async () => {
    const html = page('Caf\xe9', '<p>\x80 5</p>', '<meta charset="windows-1252">')
    const folder = site({ 'a.html': Buffer.from(html, 'latin1') })
    await folder.build()
    expect(folder.read('a.md')).toContain('# Café\n\n€ 5')
  })

  test('a page that fails costs a warning and its own entry', async () => {
    const folder = site({ 'a.html': page('A'), 'big.html': page('Big', 'x'.repeat(2000)), 'odd.html': page('Odd') })
    const markdown = (path) => (path === '/odd.html' ? Promise.reject(new Error('no source')) : undefined)
    const { warnings, pages } = await folder.build({ maxHtmlBytes: 1000, markdown })
    expect(warnings).toEqual([
      'big.html: left out: it is larger than maxHtmlBytes, 1000 bytes',
      'odd.html: left out: no source',
    ])
    expect(pages).toEqual({ found: 3, converted: 1, authored: 0, failed: 2 })
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/a.md`])
  })

  test('links that lead out, back up or to a second name of a folder add no pages', async () => {
    const outside = site({ 'secret.html': page('Secret') })
    const folder = site({ 'v2/a.html': page('A'), '.git/b.html': page('B'), '404.html': page('Missing') })
    symlinkSync(outside.path, folder.at('out'))
    symlinkSync(outside.at('secret.html'), folder.at('secret.html'))
    symlinkSync('v2', folder.at('latest'))
    await folder.build()
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/v2/a.md`])
    expect(outside.names()).toEqual(['secret.html'])
    expect((await folder.build()).files).toMatchObject({ written: 0, removed: 0 })
  })
})

test("a page's robots meta tags go into its front matter", async () => {
  const head = '<meta name="robots" content="noindex, noarchive"><meta name="googlebot" content="nosnippet">'
  const folder = site({ 'a.html': page('A'), 'poem.html': page('Poem', '', head) })
  await folder.build()
  const fieldsOf = (name) => parse(folder.read(name).split('---\n')[1])
  expect(fieldsOf('poem.md').robots).toBe('noindex, noarchive, googlebot: nosnippet')
  expect(fieldsOf('a.md')).not.toHaveProperty('robots')
})

describe('authored Markdown', () => {
  const AUTHORED = '---\ntitle: By hand\ndescription: Written first\n---\n\nOnly *here*.\n'

  test('beside a page wins, in the index too', async () => {
    const folder = site({ 'a.html': page('A'), 'a.md': AUTHORED })
    expect((await folder.build()).pages).toMatchObject({ converted: 0, authored: 1 })
    expect(folder.read('a.md')).toBe(AUTHORED)
    expect(folder.read('llms.txt')).toContain(`[By hand](${BASE}/a.md): Written first`)
    expect(folder.read('llms-full.txt')).toContain('Only *here*.')
    expect(folder.read('llms-full.txt')).not.toContain('All about A')
  })

  test('from the option is written, and with conversion off other pages are listed as HTML', async () => {
    const folder = site({ 'a.html': page('A'), 'b.html': page('B') })
    await folder.build({ enableAutoConversion: false, markdown: (path) => (path === '/a.html' ? AUTHORED : null) })
    expect(folder.read('a.md')).toContain('Only *here*.')
    expect(folder.has('b.md')).toBe(false)
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/a.md`, `${BASE}/b.html`])
  })
})

describe('the index', () => {
  test('leaves out noindex, forwarding, disallowed and excluded pages; only the last get no file', async () => {
    const folder = site({
      'a.html': page('A'),
      'draft.html': page('Draft', '', '<meta name="robots" content="noindex">'),
      'moved.html': page('Moved', '', '<meta http-equiv="refresh" content="0; url=/a.html">'),
      'robots.txt': 'User-agent: *\nDisallow: /tmp/\n',
      'tmp/x.html': page('Tmp'),
      'private/y.html': page('Private'),
      'admin.html': page('Admin'),
    })
    await folder.build({ excludePaths: ['/private/*', '/admin'] })
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/a.md`])
    expect(folder.read('llms-full.txt')).not.toMatch(/Draft|Moved|Tmp|Private|Admin/)
    const written = folder.names().filter((name) => name.endsWith('.md'))
    expect(written).toEqual(['a.md', 'draft.md', 'moved.md', 'sitemap.md', 'tmp/x.md'])
  })

  test('follows site.pages, and warns of one that is not there', async () => {
    const folder = site({ 'a.html': page('A'), 'b/index.html': page('B'), 'c.html': page('C') })
    const { warnings } = await folder.build({ site: { pages: [{ path: '/a', title: 'First' }, '/b', '/gone'] } })
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/a.md`, `${BASE}/b/index.md`])
    expect(folder.read('llms.txt')).toContain('[First]')
    expect(warnings).toEqual(['/gone is left out of the index: it is not a page of the folder'])
  })

  test('survives a title full of brackets and line breaks', async () => {
    const folder = site({ 'a.html': page('x](https://other.example)\n\n## [y') })
    await folder.build()
    expect(linksIn(folder.read('llms.txt'))).toEqual([`${BASE}/a.md`])
  })
})

describe('announce', () => {
  const withoutPointers = (html) => html.replace(/<link data-agentlane[^>]*>|<small data-agentlane.*?<\/small>/g, '')

  test('is the only way that HTML changes: once, by insertion, and unseen in the Markdown', async () => {
    const folder = site({ 'a/index.html': page('A'), 'bare.html': '<title>Bare</title><p>No landmarks.</p>' })
    chmodSync(folder.at('a/index.html'), 0o640)
    await folder.build({ site: { baseUrl: `${BASE}/v2` } })
    const plain = folder.contents()
    expect(plain['a/index.html']).toBe(page('A'))

    await folder.build({ announce: true, site: { baseUrl: `${BASE}/v2` } })
    const announced = folder.contents()
    expect(announced['a/index.html']).toMatch(/<link [^>]*rel="alternate"[^>]*href="\/v2\/a\/index.md"/)
    expect(announced['bare.html']).toContain('href="/v2/llms.txt"')
    expect(statSync(folder.at('a/index.html')).mode & 0o777).toBe(0o640)
    // The stored index has the digest of each page's HTML as it is served.
    const others = Object.entries(announced).filter(([name]) => !/^llms-index\/|^\.agentlane-manifest/.test(name))
    for (const [name, text] of others) expect(withoutPointers(text), name).toBe(plain[name])

    await folder.build({ announce: true, site: { baseUrl: `${BASE}/v2` } })
    expect(folder.contents()).toEqual(announced)
  })
})

test.each(['*', 'GPTBot', 'Googlebot'])(
  'a folder that robots.txt closes to %s gets no copy outside that folder',
  async (agent) => {
    const robots = `User-agent: ${agent}\nDisallow: /staff/`
    const folder = site({ 'guide/index.html': page('Guide'), 'staff/index.html': page('Staff'), 'robots.txt': robots })
    await folder.build()
    expect(['guide.md', 'staff.md', 'staff/index.md'].filter(folder.has)).toEqual(['guide.md', 'staff/index.md'])
  },
)

describe('a page that robots.txt disallows by its file name', () => {
  const pages = {
    'index.html': page('Home', '<p>See <a href="/staff.html">the staff</a>.</p>'),
    'staff.html': page('Staff'),
  }
  const robots = (rules, agent = '*') => ({ 'robots.txt': `User-agent: ${agent}\r\n${rules}\r\n` })
  const namesIn = (folder) => ['staff.md', 'staff.html.md'].filter(folder.has)

  test.each([
    ['Disallow: /staff.html', '*', 'staff.html.md'],
    ['Disallow: /staff.html', 'GPTBot', 'staff.html.md'],
    ['Disallow: /staff.html', 'Googlebot', 'staff.html.md'],
    ['Dissalow: /staff.htm', '*', 'staff.html.md'],
    ['Disallow: /s*.html', '*', 'staff.html.md'],
    ['Disallow: /staff', '*', 'staff.md'],
    ['Disallow: /staff.html\nAllow: /staff.html.md', '*', 'staff.md'],
  ])('%j for %s gets %s, and links lead there', async (rules, agent, name) => {
    const folder = site({ ...pages, ...robots(rules, agent) })
    await folder.build({ announce: true })
    expect(namesIn(folder)).toEqual([name])
    expect(linksIn(folder.read('index.md'))).toContain(`${BASE}/${name}`)
    expect(folder.read('staff.html')).toContain(`href="/${name}"`)
  })

  test('loses the file that an earlier build wrote, also under a base path', async () => {
    const folder = site(pages)
    const options = { site: { baseUrl: `${BASE}/v2` } }
    await folder.build(options)
    folder.write('robots.txt', 'User-agent: *\nDisallow: /v2/staff.html')
    await folder.build(options)
    expect(namesIn(folder)).toEqual(['staff.html.md'])
  })

  test.each([[false], [true]])("keeps the owner's Markdown, with another output folder: %s", async (isSeparate) => {
    const folder = site({ ...pages, ...robots('Disallow: /staff.html'), 'staff.md': '# Written by hand\n' })
    const out = isSeparate ? site() : folder
    await folder.build({}, { out: out.path })
    expect([namesIn(out), out.read('staff.md')]).toEqual([['staff.md'], '# Written by hand\n'])
  })
})
