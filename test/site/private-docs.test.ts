// A stored index of private docs: each visitor finds what the site gives them, and nothing else.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import express from 'express'
import session from 'express-session'
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { agentlane } from '../../src/adapters/node/index.ts'
import { createMcp } from '../../src/mcp/index.ts'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { listen, send } from '../support/http.ts'
import { MCP_HEADERS, toolCall } from '../support/mcp.ts'
import { html, page, redirect, site } from '../support/site.ts'
import { HOUR, links, listed, SECOND } from './index-support.ts'

const PAGES = {
  '/': page('Studio', `<p>Welcome.</p>${links('/guide.html', '/staff/plan.html', '/board/pay.html')}`),
  '/guide.html': page('Guide', '<p>The kiln cools overnight.</p>'),
  '/staff/plan.html': page('Plan', '<p>The kiln moves to Zanzibar.</p>'),
  '/board/pay.html': page('Pay', '<p>The kiln master earns doubloons.</p>'),
}
const [STAFF, BOARD] = [{ cookie: 'role=staff' }, { cookie: 'role=board' }]
const SEARCH = '/.well-known/search?q=kiln'
const EVERYWHERE = ['full', 'search', 'missing', 'mcp search', 'mcp fetch']

const mayRead = (path, cookie) =>
  !/^\/(staff|board)\//.test(path) || cookie === 'role=board' || (cookie === 'role=staff' && path.startsWith('/staff/'))

/** An app that answers as `refuse` does where the visitor may not read. */
const guarded = (refuse = () => html('', {}, 401), pages = PAGES) => ({
  '*': ({ url, headers }) => {
    const { pathname } = new URL(url)
    return mayRead(pathname, headers.get('cookie')) ? pages[pathname] : refuse(pathname)
  },
})

/** The names of the answers that show the plan's text to a visitor. */
async function showing({ get }, headers = {}) {
  const mcp = (name, given) =>
    get('/mcp', { ...MCP_HEADERS, ...headers }, { method: 'POST', body: toolCall(name, given) })
  const answers = {
    full: await get('/llms-full.txt', headers),
    search: await get(SEARCH, headers),
    missing: await get('/kiln-moves', { ...headers, accept: 'text/markdown' }),
    'mcp search': await mcp('search', { query: 'kiln' }),
    'mcp fetch': await mcp('fetch', { id: '/staff/plan' }),
  }
  return Object.keys(answers).filter((name) => /Zanzibar|\[Plan\]\(.*plan\.html\.md/.test(answers[name].text))
}

async function indexOf(source, ...flags) {
  const { path, remove } = makeFolder()
  const result = await runCli(['index', source, '--out', path, ...flags])
  expect(result.stderr).toBe('')
  return { path, remove }
}

afterEach(() => vi.useRealTimers())

describe("with a folder's index", () => {
  let index: string
  beforeAll(async () => {
    const folder = makeFolder(
      Object.fromEntries(Object.entries(PAGES).map(([path, text]) => [path.slice(1) || 'index.html', text])),
    )
    const made = await indexOf(folder.path)
    index = made.path
    return () => [folder, made].map(({ remove }) => remove())
  })
  const serve = (routes) => site(routes, { site: { index }, mcp: createMcp() })

  test.each([
    ['401', () => html('', {}, 401)],
    ['404', () => undefined],
    ['a redirect to the home page', () => redirect('/')],
    ['a sign-in form with status 200', () => page('Sign in', '<p>The kiln is for members.</p>')],
  ])('a site that refuses with %s shows each visitor their own pages', async (_, refuse) => {
    const app = serve(guarded(refuse))
    expect(await showing(app)).toEqual([])
    expect(await showing(app, STAFF)).toEqual(EVERYWHERE)
    expect(await showing(app)).toEqual([])
    const paths = async (headers) => listed(await app.get('/sitemap.md', headers)).sort()
    expect(await paths({})).toEqual(['/guide.html.md', '/index.md'])
    expect(await paths(STAFF)).toEqual(['/guide.html.md', '/index.md', '/staff/plan.html.md'])
    expect(await paths(BOARD)).toHaveLength(4)
    expect((await app.get(SEARCH, STAFF)).text).not.toMatch(/doubloons|pay/i)
    expect((await app.get(SEARCH, BOARD)).headers['cache-control']).toMatch(/^private/)
  })

  test('a search says the same of a hidden word as of one that the site lacks', async () => {
    const { get } = serve(guarded())
    const answer = async (word) =>
      (await get(`/.well-known/search?q=${word}`, { accept: 'application/json' })).text.replaceAll(word, '')
    expect(await answer('zanzibar')).toBe(await answer('timbuktu'))
  })

  test("a teaser is shown as the stranger gets it, and a page with the visitor's name is still found", async () => {
    const app = serve(
      guarded(() => page('Plan', '<p>The kiln will move. Sign in to see where.</p>'), {
        ...PAGES,
        '/staff/plan.html': page('Plan', '<p>Hello Ann. The kiln moves to Zanzibar.</p>'),
      }),
    )
    for (const path of ['/llms.txt', '/llms-full.txt', SEARCH])
      expect((await app.get(path)).text, path).not.toContain('Zanzibar')
    expect((await app.get(SEARCH)).text).toContain('Sign in to see where')
    expect((await app.get(SEARCH, STAFF)).text).toContain('Hello Ann. The kiln moves to Zanzibar')
    expect((await app.get(SEARCH)).text).not.toContain('Ann')
  })

  test('a host that serves /a.html as /a is asked there', async () => {
    const clean = Object.fromEntries(Object.entries(PAGES).map(([path, text]) => [path.replace('.html', ''), text]))
    expect(await showing(serve(guarded(undefined, clean)), STAFF)).toEqual(EVERYWHERE)
  })

  test("a stranger's verdict is kept for a minute in search and an hour in lists, and a member's never", async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    let isOpen = true
    const app = serve({ '*': ({ url }) => (isOpen ? PAGES[new URL(url).pathname] : undefined) })
    const asked = async (path, headers) => {
      app.requests.length = 0
      await app.get(path, headers)
      return app.paths().filter((each) => each in PAGES).length
    }
    expect([
      await asked('/llms.txt'),
      await asked(SEARCH),
      await asked(SEARCH, STAFF),
      await asked(SEARCH, STAFF),
    ]).toEqual([4, 0, 3, 3])
    vi.setSystemTime(Date.now() + 61 * SECOND)
    expect([await asked('/llms-full.txt'), await asked(SEARCH), await asked(SEARCH)]).toEqual([0, 3, 0])
    isOpen = false
    vi.setSystemTime(Date.now() + HOUR + SECOND)
    expect(listed(await app.get('/llms.txt'))).toEqual([])
  })

  test('while the app is down nothing new is shown, and the answer says that it lacks pages', async () => {
    const { get } = serve({ '*': ({ url }) => (new URL(url).pathname in PAGES ? html('', {}, 500) : undefined) })
    for (const path of ['/llms.txt', SEARCH]) {
      const { text, headers } = await get(path)
      expect([text.includes('gave no answer'), text.includes('guide'), headers['cache-control']]).toEqual([
        true,
        false,
        'no-store',
      ])
    }
  })

  test("a closed site's name and summary stay closed", async () => {
    const { text } = await serve({ '*': page('Sign in') }).get('/llms.txt')
    expect([text.includes('wants a login'), /Studio|Welcome|guide/.test(text)]).toEqual([true, false])
  })

  test("the app's refusal of an index file stands", async () => {
    for (const refusal of [() => html('', {}, 403), () => html('', {}, 401), () => redirect('/')]) {
      const { get } = serve({ ...PAGES, '/llms-full.txt': refusal })
      expect((await get('/llms-full.txt')).status).toBe(refusal().status)
    }
  })
})

describe('with an index that was read with a login', () => {
  /** Indexes the site through a gateway that refuses strangers the paths which `isGuarded` names. */
  async function throughGateway(isGuarded, ...flags) {
    const server = await listen((req, res) => {
      const status = isGuarded(req.url) && !req.headers.cookie ? 401 : PAGES[req.url] ? 200 : 404
      res.writeHead(status, { 'content-type': 'text/html' }).end(status === 200 ? PAGES[req.url] : '')
    })
    const { path, remove } = await indexOf(server.url, '--header', 'Cookie: role=board', ...flags)
    for (const end of [server.close, remove]) onTestFinished(end)
    return path
  }
  const privatePages = (url) => !mayRead(url)
  const serve = (routes, index) => site(routes, { site: { index, crawl: false }, mcp: createMcp(), onError() {} })

  test('the app decides for the pages that it guards itself, and the login is stored nowhere', async () => {
    const index = await throughGateway(privatePages)
    const app = serve(guarded(), index)
    expect([await showing(app), await showing(app, STAFF)]).toEqual([[], EVERYWHERE])
    for (const name of readdirSync(index)) expect(readFileSync(join(index, name), 'latin1')).not.toContain('role=')
  })

  test('a page that only a gateway guards is shown to nobody where search is open, whatever they send', async () => {
    const app = serve(PAGES, await throughGateway(privatePages))
    expect([await showing(app), await showing(app, STAFF)]).toEqual([[], []])
    expect(listed(await app.get('/llms.txt', STAFF))).toEqual(['/index.md', '/guide.html.md'])
    expect((await app.get('/staff/plan.html.md', { via: '1.1 gateway' })).status).toBe(307)
  })

  test('it is shown on the routes that the gateway guards too', async () => {
    const partly = await throughGateway((url) => privatePages(url) || url.startsWith('/.well-known/search'))
    expect(await showing(serve(PAGES, partly))).toEqual(['search'])
    const app = serve(PAGES, await throughGateway(() => true))
    expect(await showing(app)).toEqual(EVERYWHERE)
    expect((await app.get('/llms.txt')).headers['cache-control']).toMatch(/^private/)
  })

  test("a header of the site's own makes a member too", async () => {
    const index = await throughGateway(privatePages, '--header', 'X-Studio-Pass: 1234')
    const routes = {
      '*': ({ url, headers }) => (headers.has('x-studio-pass') ? PAGES[new URL(url).pathname] : undefined),
    }
    const app = serve(routes, index)
    expect([await showing(app), await showing(app, { 'x-studio-pass': '1234' })]).toEqual([[], EVERYWHERE])
  })

  test('it is refused as a URL path', async () => {
    const index = await throughGateway(privatePages)
    const files = {
      '*': ({ url }) =>
        url.includes('/i/') ? new Response(readFileSync(join(index, url.split('/i/')[1]))) : undefined,
    }
    expect(await serve(files, '/i').get(SEARCH)).toMatchObject({
      status: 503,
      text: expect.stringContaining('made with a login'),
    })
  })
})

test('a logout at a .md URL holds, although the session is loaded before agentlane', async () => {
  const app = express().use(
    session({ secret: 'x', resave: true, saveUninitialized: true }),
    agentlane({ onError() {} }),
  )
  app.get('/in', (req, res) => {
    req.session.user = 'member'
    res.send(page('In'))
  })
  app.get('/out', (req, res) => req.session.destroy(() => res.send(page('Out'))))
  app.get('/me', (req, res) => res.type('txt').send(req.session.user ?? 'nobody'))
  const { url, close } = await listen(app)
  onTestFinished(close)
  const cookie = (await send(url, '/in')).headers['set-cookie'][0].split(';')[0]
  const { headers } = await send(url, '/out.md', { cookie })
  expect((await send(url, headers.location, { cookie })).text).toContain('# Out')
  expect((await send(url, '/me', { cookie })).text).toBe('nobody')
})

test("a refused page's menus name no section of a stranger's llms.txt", async () => {
  const menu =
    '<nav><ul><li><span>Project Zanzibar</span><ul><li><a href="/a.html">A</a></li><li><a href="/b.html">B</a></li></ul></li><li><span>Others</span><ul><li><a href="/c.html">C</a></li><li><a href="/d.html">D</a></li></ul></li></ul></nav>'
  const files = {
    'index.html': page('Home') + menu,
    ...Object.fromEntries([...'abcd'].map((name) => [`${name}.html`, page(name.toUpperCase())])),
  }
  const folder = makeFolder(files)
  const index = await indexOf(folder.path)
  for (const { remove } of [folder, index]) onTestFinished(remove)
  const home = ({ headers }) => (headers.has('cookie') ? files['index.html'] : html('', {}, 401))
  const { get } = site(
    { '/': home, '*': ({ url }) => files[new URL(url).pathname.slice(1)] },
    { site: { index: index.path } },
  )
  expect((await get('/llms.txt', STAFF)).text).toContain('Zanzibar')
  const { text } = await get('/llms.txt')
  expect([listed({ text }).length, text.includes('Zanzibar')]).toEqual([4, false])
})
