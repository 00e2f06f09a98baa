// An index with search format 2, and with the fields `login`, `htmlDigest` and `strangerGot`.
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { IndexFolder } from '../../src/node/indexing/index-folder.ts'
import { dataFilesOf } from '../../src/site/store/stored-format.ts'
import { runCli } from '../support/cli.ts'
import { failOnError, html, site } from '../support/site.ts'

// Users have indexes like this one deployed. Never write it again: a new format gets a folder of its own.
// `agentlane index --header 'X-Club-Pass: member'` made it from a site that answered as ROUTES does.
const FOLDER = fileURLToPath(new URL('./fixtures/search-format-2-login', import.meta.url))

const MEMBER = { 'x-club-pass': 'member' }
const page = (title, body) =>
  `<!doctype html><html lang="en"><head><title>${title}</title></head><body><main><h1>${title}</h1>${body}</main></body></html>`
const isMember = ({ headers }) => headers.get('x-club-pass') === 'member'
const QUEENS = page('Queens', '<p>Our breeder ships marked queens in June.</p>')
const ROUTES = {
  '/': page(
    'Apiary',
    '<p>How to keep bees. See <a href="/hives">hives</a>, <a href="/harvest">the harvest</a> and <a href="/members/queens">queens</a>.</p>',
  ),
  '/hives': page(
    'Hives',
    '<h2>Smokers</h2><p>A smoker calms the colony before an inspection.</p><h2>Frames</h2><p>Call <code>hive.add_frame</code> in spring.</p>',
  ),
  '/harvest': (request) =>
    page(
      'Harvest',
      isMember(request)
        ? '<p>Spin the combs in an extractor, and strain the honey.</p>'
        : '<p>Join the club to read on.</p>',
    ),
  '/members/queens': (request) => (isMember(request) ? QUEENS : html('', {}, 401)),
}

async function textsFound(query, headers = {}, { routes = ROUTES, options = {} } = {}) {
  const { get } = site(routes, { ...options, site: { index: FOLDER }, onError: failOnError })
  const { text } = await get(`/.well-known/search?q=${query}`, { ...headers, accept: 'application/json' })
  return JSON.parse(text)
    .results.map((result) => result.text)
    .join('\n')
}

test('every file is intact, and every page has its fields', async () => {
  const store = new IndexFolder(FOLDER).open()
  expect(store.manifest).toMatchObject({ version: 1, search: { format: 2 }, login: { headers: ['x-club-pass'] } })
  for (const name of dataFilesOf(store.manifest)) expect((await store.file(name)).length, name).toBeGreaterThan(0)
  const digest = expect.stringMatching(/^[\da-f]{32}$/)
  const { pages } = await store.contents()
  expect(pages.map(({ path, htmlDigest, strangerGot }) => [path, htmlDigest, strangerGot])).toEqual([
    ['/', digest, undefined],
    ['/harvest', digest, digest],
    ['/hives', digest, undefined],
    ['/members/queens', digest, ''],
  ])
})

test.each([
  ['a word form', 'calming smokers', '/hives.md?section=smokers'],
  ['a typo', 'inspecton', '/hives.md?section=smokers'],
  ['an identifier', 'hive.add_frame', '/hives.md?section=frames'],
  ["a member's page", 'breeder', '/members/queens.md?section=queens'],
])('the command finds %s', async (_, query, url) => {
  const { stdout } = await runCli(['search', FOLDER, query, '--json'])
  expect(JSON.parse(stdout).results[0].url).toBe(url)
})

test.each([
  ['breeder', 'ships marked queens'],
  ['extractor', 'strain the honey'],
])('a search for %s shows the private page to a member and not to a stranger', async (query, text) => {
  expect(await textsFound(query, MEMBER)).toContain(text)
  expect(await textsFound(query)).not.toContain(text)
})

test('`strangerGot` hides a page that only a gateway guards', async () => {
  const routes = { ...ROUTES, '/members/queens': QUEENS }
  expect(await textsFound('breeder', {}, { routes })).toBe('')
})

test('`htmlDigest` confirms an unchanged page without converting it', async () => {
  // A conversion with these options would lose the paragraph.
  expect(await textsFound('smoker', {}, { options: { remove: 'p' } })).toContain('calms the colony')
})
