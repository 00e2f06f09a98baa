import { expect, test, vi } from 'vitest'
import { agentlane } from '../../src/index.ts'
import { BROWSER, MARKDOWN } from '../support/http.ts'
import { application, page, site } from '../support/site.ts'

const AGENT = { 'user-agent': 'GPTBot/1.2' }
const ROUTES = {
  '/a.html': page('A', '<p class="some long list of classes">Text.</p>'.repeat(50)),
  '/logo.png': () => new Response('png', { headers: { 'content-type': 'image/png' } }),
}

async function visitsOf(path, headers, options = {}) {
  const onVisit = vi.fn()
  await site(ROUTES, { onVisit, ...options }).get(path, headers)
  return onVisit.mock.calls.flat()
}

test("an agent's request is reported once, with who, why and the tokens", async () => {
  const visits = await visitsOf('/a.html?key=secret', AGENT)
  expect(visits).toEqual([
    {
      path: '/a.html',
      httpMethod: 'GET',
      agent: expect.objectContaining({ operator: 'OpenAI', method: 'ua-match' }),
      method: 'ua-match',
      signal: 'user-agent',
      format: 'markdown',
      status: 200,
      tokens: { before: expect.any(Number), after: expect.any(Number) },
    },
  ])
  expect(visits[0].tokens.before).toBeGreaterThan(3 * visits[0].tokens.after)
})

test.each([
  ['/a.html', BROWSER, [{ method: null, signal: null, format: 'html', status: 200 }]],
  ['/a.html', MARKDOWN, [{ method: null, signal: 'accept-header', format: 'markdown' }]],
  ['/a.md', {}, [{ signal: 'md-suffix', format: 'markdown', status: 200 }]],
  ['/b.md', {}, [{ signal: 'md-suffix', format: 'markdown', status: 404 }]],
  ['/llms.txt', AGENT, [{ path: '/llms.txt', method: 'ua-match', status: 200 }]],
  ['/logo.png', BROWSER, []],
  ['/logo.png', AGENT, []],
  ['/api/a', AGENT, []],
])('%s for %j', async (path, headers, visits) => {
  expect(await visitsOf(path, headers)).toMatchObject(visits)
})

test.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => Promise.reject(new Error('down'))],
  ['never ends', () => new Promise(() => {})],
])('a hook or verifier that %s harms no response', async (_, hook) => {
  for (const options of [{ onVisit: hook }, { onVisit() {}, verify: hook }]) {
    const { get } = site(ROUTES, options)
    expect(await get('/a.html', AGENT)).toMatchObject({ status: 200, type: 'text/markdown' })
    expect(await get('/a.html', BROWSER)).toMatchObject({ status: 200, text: ROUTES['/a.html'] })
  }
})

test("verify is given the visitor's own request, and its result reaches onVisit", async () => {
  const verify = async (request) => ({ status: 'verified', agent: request.url })
  expect(await visitsOf('/a.md', AGENT, { verify })).toMatchObject([
    { verification: { status: 'verified', agent: 'https://site.test/a.md' } },
  ])
})

test("the hook's work is handed to waitUntil", async () => {
  const done = []
  const work = []
  const lane = agentlane({ onVisit: () => new Promise((resolve) => setTimeout(resolve)).then(() => done.push('sent')) })
  await lane(new Request('https://site.test/a.html'), application(ROUTES).next, {
    waitUntil: (task) => work.push(task),
  })
  await Promise.all(work)
  expect(done).toEqual(['sent'])
})

test("an application's own error is reported and thrown on", async () => {
  const onVisit = vi.fn()
  const error = new Error('boom')
  await expect(site({ '/a': () => Promise.reject(error) }, { onVisit }).get('/a', AGENT)).rejects.toBe(error)
  expect(onVisit.mock.calls).toMatchObject([[{ status: 500, error }]])
})
