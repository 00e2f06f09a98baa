// The commands `search` and `mcp`, on a folder, a stored index and a running site.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { StdioClientTransport as Stdio2025 } from '@modelcontextprotocol/sdk/client/stdio.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CLI, runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort, listen, send } from '../support/http.ts'
import { connectWith, REVISIONS } from '../support/mcp.ts'
import { HTML, page } from '../support/site.ts'

const FIRING = page(
  'Firing',
  '<h2>Bisque</h2><p>Hold at 950 degrees with --slow-ramp.</p><h2 id="cool-down">Cooling</h2><p>Open the lid below 100 degrees.</p>',
)

/** A user's home, with a site in `site`. */
function home(files = {}) {
  const { path, remove } = makeFolder({ 'site/index.html': page('Kiln'), 'site/firing.html': FIRING, ...files })
  onTestFinished(remove)
  const env = { HOME: join(path, 'home'), LOCALAPPDATA: join(path, 'home') }
  const run = (...args) => runCli(args, { env, cwd: path })
  const cached = () => readdirSync(env.HOME, { recursive: true }).map((name) => join(env.HOME, name))
  return {
    path,
    run,
    cached,
    async urls(...args) {
      const { stdout, stderr } = await run('search', '--json', ...args)
      expect(stderr).toBe('')
      return JSON.parse(stdout).results.map(({ url }) => url)
    },
    age(hours) {
      const file = cached().find((name) => name.endsWith('state.json'))
      const earlier = (name, value) => (name.endsWith('At') ? value - hours * 3_600_000 : value)
      writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, 'utf8'), earlier)))
    },
    connect(revision, ...args) {
      const Transport = revision === '2025' ? Stdio2025 : StdioClientTransport
      const parameters = { command: process.execPath, args: [CLI, 'mcp', ...args], env, cwd: path, stderr: 'ignore' }
      return connectWith(revision, new Transport(parameters))
    },
  }
}

/** A site without agentlane. Its files can be changed, and `asked` fills with the paths that are requested. */
async function plainSite(more = {}, beforeAnswer = async () => {}) {
  const links = '<a href="/firing">Firing</a> <a href="/api/kiln">API</a> <a href="/private">Private</a>'
  const files = {
    '/': page('Kiln', `<p>${links}</p>`),
    '/firing': FIRING,
    '/api/kiln': page('Kiln API', '<p>Reads the thermocouple.</p>'),
    '/private': page('Private', '<p>The lid has the code 4711.</p>'),
    '/robots.txt': 'User-agent: *\nDisallow: /private\n',
    ...more,
  }
  const asked = []
  const server = await listen(async ({ url }, res) => {
    asked.push(url)
    await beforeAnswer()
    const file = files[url]
    if (file?.location) res.writeHead(302, file).end()
    else res.writeHead(file ? 200 : 404, url.endsWith('.txt') ? {} : HTML).end(file)
  })
  onTestFinished(server.close)
  return { ...server, files, asked }
}

describe('search on a folder', () => {
  test('prints what the search over HTTP answers', async () => {
    const { path, run } = home()
    const base = ['--base-url', 'https://docs.example/v2']
    const server = await serveCli(join(path, 'site'), base)
    onTestFinished(server.close)
    for (const [accept, ...flags] of [['text/markdown'], ['application/json', '--json']]) {
      const { text } = await send(server.url, '/.well-known/search?q=open+the+lid', { accept })
      expect(text).toContain('https://docs.example/v2/firing.md?section=cooling')
      expect(await run('search', 'site', 'open the', 'lid', ...base, ...flags)).toEqual({
        code: 0,
        stdout: text,
        stderr: '',
      })
    }
  })

  test('takes --limit, --path and --lang, and words that start with a dash', async () => {
    const { urls } = home()
    expect(await urls('site', 'degrees', '--limit', '1')).toHaveLength(1)
    expect(await urls('site', 'degrees', '--path', '/other')).toEqual([])
    expect(await urls('site', 'degrees', '--lang', 'de')).toEqual([])
    expect(await urls('site', '--', '--slow-ramp', '-h')).toEqual(['/firing.md?section=bisque'])
  })

  test('writes only to the cache, and again only when a file has changed', async () => {
    const { path, urls, cached } = home()
    const written = () => cached().map((name) => statSync(name).mtimeMs)
    await urls('site', 'lid')
    const before = written()
    await urls('./site/', 'degrees')
    expect([written(), readdirSync(join(path, 'site'))]).toEqual([before, ['firing.html', 'index.html']])
    writeFileSync(join(path, 'site/firing.md'), '# Firing\n\nRaku is quick.\n')
    expect(await urls('site', 'raku')).toHaveLength(1)
    rmSync(join(path, 'site/firing.html'))
    expect(await urls('site', 'raku')).toEqual([])
  })

  test('finds nothing that this run excludes, whatever an earlier one read', async () => {
    const { urls } = home()
    expect(await urls('site', 'lid')).toHaveLength(1)
    expect(await urls('site', 'lid', '--exclude', '/firing*')).toEqual([])
    expect(await urls('site', 'lid')).toHaveLength(1)
  })

  test.each([/\.bin$/, /agentlane-index\.json$/, /state\.json$/])(
    'repairs a cache whose %s is damaged',
    async (pattern) => {
      const { urls, cached } = home()
      const found = await urls('site', 'lid')
      for (const name of cached()) if (pattern.test(name)) writeFileSync(name, 'cut')
      expect(await urls('site', 'lid')).toEqual(found)
    },
  )

  test("a page's control characters do not reach the terminal", async () => {
    const { run } = home({ 'site/firing.md': '# Firing\r\n\r\nThe lid \u001b[2J is \u009b hot.\r\n' })
    expect((await run('search', 'site', 'lid')).stdout).toMatch(/\nThe lid \\u001b\[2J is \\u009b hot.\n$/)
  })
})

test('search reads a stored index as it is', async () => {
  const { path, run, urls } = home()
  await run('index', 'site', '--out', 'stored', '--base-url', 'https://docs.example/v2')
  rmSync(join(path, 'site'), { recursive: true })
  expect(await urls('stored', 'lid')).toEqual(['/v2/firing.md?section=cooling'])
  expect((await run('search', 'stored', 'lid', '--comments')).stderr).toContain('comments: not used')
  writeFileSync(join(path, 'stored/agentlane-index.json'), '{')
  expect(await run('search', 'stored', 'lid')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('stored: the stored index is damaged'),
  })
})

describe('search on a running site', () => {
  test('links to its HTML, obeys its robots.txt, and asks no other origin', async () => {
    const other = await plainSite()
    const site = await plainSite({ '/away': { location: `${other.url}/firing` } })
    site.files['/'] = site.files['/'].replace('</p>', `<a href="/away">Away</a> <a href="${other.url}/">Other</a></p>`)
    const { urls } = home()
    expect(await urls(site.url, 'lid')).toEqual([`${site.url}/firing#cool-down`])
    expect(await urls(site.url, 'thermocouple')).toEqual([`${site.url}/api/kiln`])
    expect([site.asked.includes('/away'), site.asked.includes('/private'), other.asked]).toEqual([true, false, []])
  })

  test('links to .md URLs where the site has them', async () => {
    const { path, urls } = home({ 'site/index.html': page('Kiln', '<p><a href="firing.html">Firing</a></p>') })
    const server = await serveCli(join(path, 'site'))
    onTestFinished(server.close)
    expect(await urls(server.url, 'lid')).toEqual([`${server.url}/firing.md?section=cooling`])
  })

  test('asks again only after an hour, or with --refresh', async () => {
    const [site, { urls, age }] = [await plainSite(), home()]
    await urls(site.url, 'lid')
    site.asked.length = 0
    site.files['/firing'] = page('Firing', '<p>Raku is quick.</p>')
    expect([await urls(site.url, 'raku'), site.asked]).toEqual([[], []])
    expect(await urls(site.url, 'raku', '--refresh')).toHaveLength(1)
    site.files['/firing'] = FIRING
    age(1.1)
    expect(await urls(site.url, 'raku')).toEqual([])
  })

  test('uses the cache, and says so, while the site is down', async () => {
    const [site, { run, urls, age }] = [await plainSite(), home()]
    await urls(site.url, 'lid')
    await site.close()
    age(2)
    const { code, stdout, stderr } = await run('search', site.url, 'lid')
    expect([code, stdout]).toEqual([0, expect.stringContaining('below 100')])
    expect(stderr).toMatch(/cannot be reached.*what was read at \S+ is used/)
  })

  test('forgets a site whose robots.txt now forbids everything', async () => {
    const [site, { run, urls }] = [await plainSite(), home()]
    await urls(site.url, 'lid')
    site.files['/robots.txt'] = 'User-agent: *\nDisallow: /\n'
    for (const flags of [['--refresh'], []]) {
      expect(await run('search', site.url, 'lid', ...flags)).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining('robots.txt'),
      })
    }
  })

  test('names the address to give for a site that has moved', async () => {
    const other = await plainSite()
    const moved = (path) => [path, { location: other.url + path }]
    const site = await plainSite(Object.fromEntries(['/', '/robots.txt'].map(moved)))
    expect(await home().run('search', site.url, 'lid')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(other.url),
    })
    expect(other.asked).toEqual([])
  })

  test('is read once by commands that start together', async () => {
    const [site, { urls }] = [await plainSite(), home()]
    const found = await Promise.all([1, 2, 3].map(() => urls(site.url, 'lid')))
    expect([found.flat().length, site.asked.filter((path) => path === '/robots.txt').length]).toEqual([3, 1])
  })
})

test.each([
  [['search', 'site'], 'search needs <words>'],
  [['search', 'site', '--slow-ramp'], 'put -- before words that start with a dash'],
  [['search', 'site', 'lid', '--limit', 'all'], 'limit is a number from 1 to 20'],
  [['search', 'nowhere', 'lid'], 'nowhere: no such folder'],
  [['mcp', 'nowhere'], 'nowhere: no such folder'],
  [['mcp', 'localhost:3000'], 'write http://localhost:3000'],
])('%j fails with one line', async (args, message) => {
  const { code, stdout, stderr } = await home().run(...args)
  expect([code, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringContaining(message), '']])
})

describe('mcp', () => {
  test.each(REVISIONS)('serves a folder to a client of %s, and follows its changes', async (revision) => {
    const { path, connect } = home()
    const { call, errors } = await connect(revision, 'site')
    const [{ id }] = (await call('search', { query: 'lid' })).structuredContent.results
    expect((await call('fetch', { id })).structuredContent).toEqual({
      id: '/firing.html#cooling',
      title: 'Firing › Cooling',
      url: '/firing.md?section=cooling',
      text: '## Cooling\n\nOpen the lid below 100 degrees.',
    })
    writeFileSync(join(path, 'site/raku.html'), page('Raku'))
    await expect
      .poll(async () => (await call('fetch', { id: '/raku' })).structuredContent?.title, { timeout: 20_000 })
      .toBe('Raku')
    expect(errors).toEqual([])
  })

  test('answers the handshake while a site is being read, and takes its URLs', async () => {
    let release = () => {}
    const released = new Promise((resolve) => {
      release = resolve
    })
    const site = await plainSite({}, () => released)
    const { call, tools } = await home().connect('2025', site.url)
    expect(tools[0].description).toContain(new URL(site.url).host)
    release()
    const url = `${site.url}/firing#cool-down`
    expect((await call('fetch', { id: url })).structuredContent).toMatchObject({ id: '/firing#cooling', url })
  })

  test('a process that was ended while reading holds up no other', async () => {
    let isStalled = true
    const site = await plainSite({}, () => new Promise((resolve) => isStalled || resolve()))
    const { connect, urls } = home()
    const { client } = await connect('2025', site.url)
    await expect.poll(() => site.asked, { timeout: 20_000 }).toContain('/robots.txt')
    await client.close()
    isStalled = false
    expect(await urls(site.url, 'lid')).toHaveLength(1)
  })

  test('tells the client why a site cannot be read', async () => {
    const { call } = await home().connect('2025', `http://127.0.0.1:${await freePort()}`)
    const { isError, content } = await call('search', { query: 'lid' })
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining('cannot be reached (ECONNREFUSED)')])
  })
})
