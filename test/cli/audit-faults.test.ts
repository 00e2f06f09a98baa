import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import {
  auditUrl,
  findingsOf,
  html,
  htmlOf,
  llmsTxt,
  mdPath,
  PAGES,
  sitemapXml,
  startSite,
  status,
  text,
} from './audit-site.ts'

const PAIR = '/guide/pair'
const SEARCH = '/.well-known/search'
const PATHS = Object.keys(PAGES)
const PRODUCTION = 'https://kettle.example'

const at = (wanted, change) => (call) => (call.path === wanted ? change(call) : undefined)
const when = (wanted, change) => (call) => (wanted.includes(call.client) ? change(call) : undefined)
const both =
  (...changes) =>
  (call) =>
    changes.map((change) => change(call)).findLast(Boolean)
const setHeaders =
  (headers) =>
  ({ answer }) =>
    void Object.assign(answer.headers, headers)
const onMarkdown = (change) => (call) => (call.answer.markdown ? change(call) : undefined)
const onHtml = (change) => (call) => (call.answer.markdown ? undefined : change(call))
const edit =
  (from, to) =>
  ({ answer }) => ({ ...answer, body: answer.body.replace(from, to) })
const plainHtml = ({ path }) => htmlOf(path)
const unlisted = at('/llms.txt', () => llmsTxt(PATHS.filter((path) => path !== PAIR)))
const AGENTS = ['Claude', 'Cursor', 'ChatGPT']

function cacheThatIgnoresVary() {
  const kept = new Map()
  return ({ request, answer }) => kept.set(request.url, kept.get(request.url) ?? answer).get(request.url)
}

async function findingsWith(change, path = '/') {
  return findingsOf(await auditUrl((await startSite(change)).url + path))
}

describe('finds', () => {
  test.each([
    ['no Markdown', at(PAIR, plainHtml), ['no-markdown /guide/pair: Claude Code and Cursor got HTML']],
    ['no search', at(SEARCH, () => status(404)), [`no-search ${SEARCH}: it gives status 404`]],
    ['a search that fails', at(SEARCH, () => status(500)), [`broken-search ${SEARCH}: it gives status 500`]],
    [
      'a search that finds nothing',
      at(SEARCH, () => text('Nothing. See [the index](/llms.txt).')),
      [`no-search ${SEARCH}: it finds no page by its heading: "Kettle", "Descale", "Pair"`],
    ],
    [
      'a dead search result',
      at(SEARCH, () => text(`- [Pair](${PRODUCTION}/guide/pair.html.md)`)),
      [`broken-search ${SEARCH}: its result /guide/pair.html.md gives status 404`],
    ],
    ['Accept ignored', at(PAIR, when(['Cursor'], plainHtml)), ['no-markdown /guide/pair: Cursor got HTML']],
    [
      'HTML labelled as Markdown',
      at(
        PAIR,
        when(['Cursor'], () => text(htmlOf(PAIR).body, 'text/markdown')),
      ),
      ['no-markdown /guide/pair: Cursor got HTML labelled as text/markdown'],
    ],
    ['User-Agent ignored', at(PAIR, when(['ChatGPT'], plainHtml)), ['html-to-agent /guide/pair: ChatGPT got HTML']],
    [
      'Markdown for Googlebot',
      at(
        PAIR,
        when(['Googlebot'], () => text('# Pair', 'text/markdown')),
      ),
      ['markdown-to-search /guide/pair: Googlebot got Markdown'],
    ],
    [
      'Markdown for people, as plain text',
      at(
        PAIR,
        when(['Browser'], () => text('# Pair')),
      ),
      ['markdown-to-people /guide/pair: Browser got Markdown'],
    ],
    [
      'Markdown for everyone',
      at(
        PAIR,
        when(['Browser', 'Googlebot'], () => text('# Pair', 'text/markdown')),
      ),
      [
        'markdown-to-people /guide/pair: Browser got Markdown',
        'markdown-to-search /guide/pair: Googlebot got Markdown',
      ],
    ],
    [
      "plain text for everyone at a folder's URL",
      at(
        '/guide/',
        when(['Browser', 'Googlebot'], () => text('# Guide')),
      ),
      ['markdown-to-people /guide/: Browser got Markdown', 'markdown-to-search /guide/: Googlebot got Markdown'],
    ],
    [
      'a cache that ignores Vary',
      at(PAIR, cacheThatIgnoresVary()),
      [
        "markdown-to-people /guide/pair: Browser got an agent's Markdown from a cache",
        'no-markdown /guide/pair: Claude Code and Cursor got HTML',
      ],
    ],
    [
      'the type that ChatGPT refuses',
      at(PAIR, onMarkdown(setHeaders({ 'content-type': 'text/markdown' }))),
      ['wrong-type /guide/pair: ChatGPT got text/markdown'],
    ],
    [
      'Markdown labelled as HTML',
      at(PAIR, when(['Claude'], setHeaders({ 'content-type': 'text/html' }))),
      ['wrong-type /guide/pair: Claude Code got text/html'],
    ],
    [
      'Markdown as an attachment',
      at(PAIR, when(['Claude'], setHeaders({ 'content-disposition': 'attachment; filename=pair.md' }))),
      ['wrong-type /guide/pair: Claude Code got a download (Content-Disposition)'],
    ],
    [
      'a listed .md file that is sent as a download',
      at(`${PAIR}.md`, setHeaders({ 'content-type': 'binary/octet-stream' })),
      ['wrong-type /guide/pair.md: it is sent as binary/octet-stream'],
    ],
    [
      'a linked .md file that is sent as a download',
      both(
        at(PAIR, setHeaders({ link: `<${PAIR}.md>; rel="alternate"; type="text/markdown"` })),
        at(`${PAIR}.md`, setHeaders({ 'content-type': 'application/octet-stream' })),
      ),
      ['wrong-type /guide/pair: /guide/pair.md is sent as application/octet-stream'],
    ],
    [
      'no Vary on the HTML',
      at(PAIR, onHtml(setHeaders({ vary: 'Accept-Encoding' }))),
      ['missing-vary /guide/pair: the HTML does not vary on Accept'],
    ],
    [
      'no Vary on private Markdown',
      at(PAIR, onMarkdown(setHeaders({ vary: '', 'cache-control': 'private' }))),
      ['missing-vary /guide/pair: the Markdown does not vary on Accept'],
    ],
    [
      'shared Markdown that the User-Agent chose',
      at(PAIR, setHeaders({ vary: 'Accept' })),
      ['missing-vary /guide/pair: the Markdown does not vary on User-Agent'],
    ],
    [
      'no Vary on a permanent redirect to the Markdown',
      at(
        PAIR,
        when(['Cursor'], () => status(301, { location: mdPath(PAIR) })),
      ),
      ['missing-vary /guide/pair: the Markdown does not vary on Accept'],
    ],
    [
      'a lost paragraph',
      at('/guide/descale', onMarkdown(edit(/Fill it.*/, ''))),
      [
        'content-missing /guide/descale: 19 of 52 words, such as "Fill it halfway with equal parts of vinegar and water bring…"',
      ],
    ],
    [
      'empty Markdown for one agent',
      at(PAIR, when(['ChatGPT'], edit(/.*/s, ''))),
      [expect.stringMatching(/^content-missing \/guide\/pair: 20 of 20 words/)],
    ],
    [
      'an agent turned away',
      at(
        PAIR,
        when(['Claude'], () => status(403)),
      ),
      ['request-failed /guide/pair: Claude Code got status 403'],
    ],
    [
      'a converter that crashes',
      at(
        PAIR,
        when(AGENTS, () => status(500)),
      ),
      ['request-failed /guide/pair: Claude Code, Cursor and ChatGPT got status 500'],
    ],
    [
      'a redirect loop',
      at(
        PAIR,
        when(['Cursor'], () => status(302, { location: PAIR })),
      ),
      ['request-failed /guide/pair: Cursor got a redirect loop'],
    ],
    [
      'a stale Content-Encoding',
      at(PAIR, when(['Cursor'], setHeaders({ 'content-encoding': 'gzip' }))),
      ['request-failed /guide/pair: Cursor got a body that is not valid gzip'],
    ],
    [
      'a dead alternate in a header',
      at(PAIR, setHeaders({ link: '</a.css>; rel=preload, </pair.md>; rel="alternate"; type="text/markdown"' })),
      ['broken-alternate /guide/pair: /pair.md gives status 404'],
    ],
    [
      'an alternate in the HTML that is HTML',
      both(
        at(PAIR, edit('<head>', "<head><link href='p.md' rel=alternate type=text/markdown>")),
        at('/guide/p.md', () => htmlOf(PAIR)),
      ),
      ['broken-alternate /guide/pair: /guide/p.md gives HTML'],
    ],
    [
      'a soft 404 for agents alone',
      when(['Cursor', 'ChatGPT'], ({ answer }) => answer.status === 404 && text('# Not found', 'text/markdown')),
      ['soft-404 /guide/no-such-page: status 200 for Cursor, ChatGPT'],
    ],
    [
      'a soft 404 by redirect',
      ({ answer }) => answer.status === 404 && status(302, { location: '/' }),
      [
        'soft-404 /guide/no-such-page: a redirect to / for Browser, Googlebot, Claude Code, Cursor, ChatGPT, its .md URL',
      ],
    ],
    ['no llms.txt', at('/llms.txt', () => status(404)), ['missing-index /llms.txt: it gives status 404']],
    ['an empty llms.txt', at('/llms.txt', () => text('# Kettle\n')), ['missing-index /llms.txt: it links to no page']],
    [
      'a fallback page for llms.txt',
      at('/llms.txt', () => htmlOf('/')),
      ['missing-index /llms.txt: it gives a page of the site, not an index'],
    ],
    [
      'a redirect from llms.txt to the home page',
      at('/llms.txt', () => status(302, { location: '/' })),
      ['missing-index /llms.txt: it gives a page of the site, not an index'],
    ],
    [
      'a deleted page in the index',
      at('/llms.txt', () => llmsTxt([...PATHS, '/gone'], PRODUCTION)),
      ['stale-index /gone.md: listed, but gives status 404'],
    ],
    [
      'a deleted page in sitemap.md',
      at('/sitemap.md', () => llmsTxt(['/gone'])),
      ['stale-index /gone.md: listed, but gives status 404'],
    ],
    [
      'a listed .md URL that lands on HTML',
      at(mdPath(PAIR), () => htmlOf(PAIR)),
      ['stale-index /guide/pair.md: listed, but gives no Markdown'],
    ],
    ['a new page that the index lacks', unlisted, ['stale-index /guide/pair: not listed']],
    [
      'a new page that llms.txt lacks although sitemap.md has it',
      both(
        unlisted,
        at('/sitemap.md', () => llmsTxt(PATHS)),
      ),
      ['stale-index /guide/pair: not listed'],
    ],
  ])('%s', async (_fault, change, expected) => {
    expect(await findingsWith(change)).toEqual(expected)
  })
})

describe('only warns of', () => {
  test.each([
    [
      'a firewall that checks Googlebot by its address',
      at(
        PAIR,
        when(['Googlebot'], () => status(403)),
      ),
      'not-checked /guide/pair: Googlebot got status 403, perhaps as an impostor',
    ],
    [
      'a rate limit',
      at(
        PAIR,
        when(['Cursor'], () => status(429, { 'retry-after': '0' })),
      ),
      'not-checked /guide/pair: Cursor got status 429',
    ],
    ['a page behind a login', at(PAIR, () => status(401)), 'not-checked /guide/pair: a browser got status 401'],
    [
      'an index of another site',
      at('/llms.txt', () => llmsTxt(['/readme'], 'https://code.example')),
      'not-checked /llms.txt: its links lead to code.example, another origin',
    ],
    [
      'a section index that is down',
      both(
        at('/llms.txt', () => text('- [Guide](/llms-1.txt)')),
        at('/llms-1.txt', () => status(502)),
      ),
      'not-checked /llms.txt: whether it lists every page, as /llms-1.txt gave status 502',
    ],
    [
      'a section that the index leaves out',
      at('/llms.txt', () => llmsTxt(['/guide/descale', PAIR])),
      'partial-index /guide/: not listed',
    ],
  ])('%s', async (_case, change, expected) => {
    const report = await auditUrl((await startSite(change)).url)
    expect([report.faults, findingsOf(report)]).toEqual([[], [expected]])
  })
})

describe('finds nothing wrong with', () => {
  const compressed =
    (name, compress) =>
    ({ answer }) => ({
      ...answer,
      headers: { ...answer.headers, 'content-encoding': name },
      body: compress(answer.body),
    })
  const FOOTER = '<p>Made with care in a small workshop by people who drink far too much tea, all rights reserved.</p>'
  let busy = 0
  let quotes = 0

  test.each([
    ['the site as it is', () => {}],
    ['gzip', compressed('gzip', gzipSync)],
    ['Brotli', compressed('br', brotliCompressSync)],
    ['deflate', compressed('deflate', deflateSync)],
    ['deflate without its wrapper', compressed('deflate', deflateRawSync)],
    ['Vary in two lines and any case', setHeaders({ vary: ['origin,ACCEPT', 'user-agent'] })],
    ['Vary: *', setHeaders({ vary: '*' })],
    ['no Vary on what nobody may store', setHeaders({ vary: '', 'cache-control': 'no-store' })],
    [
      'private Markdown that varies on Accept alone',
      onMarkdown(setHeaders({ vary: 'Accept', 'cache-control': 'private' })),
    ],
    [
      'a temporary redirect to the Markdown',
      at(
        PAIR,
        when(AGENTS, () => status(307, { location: mdPath(PAIR) })),
      ),
    ],
    ['a 410 for unknown pages', ({ answer }) => answer.status === 404 && status(410)],
    [
      'a moment of overload',
      at(
        PAIR,
        when(['Cursor'], () => busy++ === 0 && status(503, { 'retry-after': '0' })),
      ),
    ],
    ['front matter and a footer in the Markdown', onMarkdown(edit(/.*/s, '---\ntitle: T\n---\n\n$&\nSee /llms.txt'))],
    ['a template without <main>', both(edit('<main>', '<div>'), edit(/<main>(.*)<\/main>/, `<div>$1${FOOTER}</div>`))],
    [
      'text that changes with each request',
      at(PAIR, (call) => edit('</main>', `<p>${`quote${quotes++} of the day `.repeat(9)}</p></main>`)(call)),
    ],
    [
      'links to files',
      both(
        at('/', edit('<nav>', '<nav><a href="/LICENSE">a</a><a href="/feed">b</a><a href="/SKILL.md">c</a>')),
        at('/LICENSE', () => text('# Free to use')),
        at('/feed', () => text('<rss/>', 'application/rss+xml')),
      ),
    ],
    ['an index with a canonical link', at('/llms.txt', setHeaders({ link: '</llms.txt>; rel="canonical"' }))],
    ['an index that names the production host', at('/llms.txt', () => llmsTxt(PATHS, PRODUCTION))],
    [
      'an index with outside links and examples',
      at('/llms.txt', edit(/$/, '- [Code](https://code.example/x.md)\n`[a](/b.md)`')),
    ],
    ['an index of pages and not of .md URLs', at('/llms.txt', edit(/(index)?\.md/g, ''))],
    [
      'section indexes',
      both(
        at('/llms.txt', () => text('# Kettle\n\n- [Guide](/guide/llms.txt)')),
        at('/guide/llms.txt', () => llmsTxt(PATHS)),
      ),
    ],
    [
      'an unlisted noindex page',
      both(unlisted, at(PAIR, edit('<head>', '<head><meta name="robots" content="noindex">'))),
    ],
    [
      'an unlisted page with X-Robots-Tag',
      both(unlisted, at(PAIR, setHeaders({ 'x-robots-tag': 'nofollow, noindex' }))),
    ],
    ['an unlisted copy', both(unlisted, at(PAIR, edit('<head>', '<head><link rel="canonical" href="/guide/">')))],
    [
      'a page that sitemap.xml leaves out too',
      both(
        unlisted,
        at('/sitemap.xml', () => sitemapXml([`${PRODUCTION}/guide/`])),
      ),
    ],
    [
      'a page that only forwards',
      at(PAIR, () => html('Moved', '<meta http-equiv="refresh" content="0; url=/guide/">')),
    ],
  ])('%s', async (_case, change) => {
    expect(await findingsWith(change)).toEqual([])
  })

  test('a site under a base path, whose neighbours it leaves alone', async () => {
    const change = both(
      at('/llms.txt', () => status(404)),
      at('/guide/llms.txt', () => llmsTxt(PATHS.slice(2))),
    )
    const report = await auditUrl(`${(await startSite(change)).url}/guide/`)
    expect(findingsOf(report)).toEqual([])
    expect(report.pages.map(({ url }) => new URL(url).pathname)).toEqual(PATHS.slice(1))
  })
})
