import { expect, test } from 'vitest'
import { createMcp } from '../../src/mcp/index.ts'
import { html, page, redirect, site } from '../support/site.ts'

const INDEX = '/.well-known/agent-skills/index.json'
const OLDER_INDEX = '/.well-known/skills/index.json'
const SKILL = '/.well-known/agent-skills/kiln/SKILL.md'
const OURS = [INDEX, OLDER_INDEX, SKILL, '/.well-known/skills/kiln/SKILL.md']
const ROUTES = {
  '/': page('Kiln', '<a href="/guide/lid">Lid</a> <a href="/staff/pay">Pay</a> <a href="/café/menu">Menu</a>'),
  '/guide/lid': page('Lid'),
  '/caf%C3%A9/menu': page('Menu'),
  '/staff/pay': () => html(page('Salaries'), {}, 401),
}
const statusesOf = ({ get }, paths) => Promise.all(paths.map(async (path) => (await get(path)).status))

test('llms.txt and the skill name the MCP endpoint only where there is one', async () => {
  for (const path of ['/llms.txt', '/guide/llms.txt', SKILL]) {
    expect((await site(ROUTES, { mcp: createMcp({ path: '/ask' }) }).get(path)).text).toContain(
      '`https://site.test/ask`',
    )
    expect((await site(ROUTES).get(path)).text).not.toContain('MCP')
  }
})

test.each([INDEX, OLDER_INDEX])("the site's own %s wins, and the site gets no skill from us", async (path) => {
  const app = site({ ...ROUTES, [path]: () => Response.json({ skills: [] }) })
  expect((await app.get(path)).text).toBe('{"skills":[]}')
  expect(
    await statusesOf(
      app,
      OURS.filter((each) => each !== path),
    ),
  ).toEqual([404, 404, 404])
})

test("so does an index that has moved to another host, but not a single-page app's fallback", async () => {
  const moved = site({ ...ROUTES, [INDEX]: () => redirect('https://cdn.test/skills.json') })
  expect(await statusesOf(moved, OURS)).toEqual([302, 404, 404, 404])
  expect((await site({ ...ROUTES, '*': ROUTES['/'] }).get(INDEX)).type).toBe('application/json')
})

test.each([[{ skill: false }], [{ excludePaths: ['/llms.txt'] }], [{ excludePaths: ['/.well-known'] }]])(
  'with %j there is no skill',
  async (options) => expect(await statusesOf(site(ROUTES, options), OURS)).toEqual([404, 404, 404, 404]),
)

test("the app's refusal of these URLs stands", async () => {
  const paths = [INDEX, SKILL, '/guide/llms.txt']
  const refusals = Object.fromEntries(paths.map((path) => [path, () => html('Log in', {}, 401)]))
  expect(await statusesOf(site({ ...ROUTES, ...refusals }), paths)).toEqual([401, 401, 401])
})

test('a folder without a public page has no index, just as one that does not exist', async () => {
  const app = site(ROUTES, { site: { unlisted: ['/guide'] } })
  expect(await statusesOf(app, ['/staff/llms.txt', '/guide/llms.txt', '/none/llms.txt'])).toEqual([404, 404, 404])
  expect((await app.get(SKILL)).text).not.toMatch(/Salaries|staff|Lid/)
  expect((await site(ROUTES, { excludePaths: ['/llms.txt'] }).get('/guide/llms.txt')).status).toBe(404)
})

test("a folder's index is found in any spelling, and the site's own file or page stays", async () => {
  const own = { '/guide/llms.txt': () => new Response('Mine.'), '/repo/llms.txt': page('A file in a repository') }
  const { get } = site({ ...ROUTES, ...own })
  expect((await get('/c%61f%c3%a9/llms.txt')).text).toContain('- [Menu](https://site.test/caf%C3%A9/menu.md)')
  expect((await get('/guide/llms.txt')).text).toBe('Mine.')
  expect(await get('/repo/llms.txt')).toMatchObject({ status: 200, text: own['/repo/llms.txt'] })
})
