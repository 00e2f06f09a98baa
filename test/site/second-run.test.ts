// A second run gives what a first would, whatever has changed in the site or in the options.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { IndexFolder } from '../../src/node/indexing/index-folder.ts'
import { openTarget } from '../../src/node/indexing/site-target.ts'
import { EmptySiteError, storeSite } from '../../src/node/indexing/store-site.ts'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { listen } from '../support/http.ts'
import { page } from '../support/site.ts'
import { links, urlset } from './index-support.ts'

const PATHS = ['/a', '/b', '/c/', '/c/d', '/e']
const somePaths = fc.subarray(PATHS)
const pageState = fc.record({
  kind: fc.constantFrom('page', 'page', 'page', 'page', 'noindex', 'nofollow', 'gone', 'private', 'moved', 'copy'),
  word: fc.constantFrom('clay', 'glaze'),
  to: somePaths,
})
const siteState = fc.record({
  pages: fc.tuple(...['/', ...PATHS].map(() => pageState)),
  sitemap: fc.option(somePaths, { freq: 2 }),
  robots: fc.constantFrom('', '', 'User-agent: *\nDisallow: /b', 'User-agent: GPTBot\nDisallow: /c/'),
  unlisted: fc.subarray(['/a', '/c']),
  excludePaths: fc.subarray(['/b', '/e']),
  remove: fc.constantFrom(undefined, '.note'),
  authored: fc.constantFrom(undefined, '# By hand\n\nOne.', '# By hand\n\nTwo.'),
})

/** The second state keeps each part of the first, or not. */
const changed = (first, second, keeps) => ({
  ...Object.fromEntries(Object.keys(first).map((name, at) => [name, (keeps[at] ? first : second)[name]])),
  pages: first.pages.map((each, at) => (keeps[7 + at] ? each : second.pages[at])),
})

function answer(state, req, res) {
  if (req.url === '/robots.txt') return res.end(state.robots)
  if (req.url === '/sitemap.xml' && state.sitemap) return res.end(urlset(...state.sitemap))
  const { kind = 'gone', word, to } = state.pages[['/', ...PATHS].indexOf(req.url)] ?? {}
  const status = req.url === '/' ? undefined : { gone: 404, private: 401, moved: 301 }[kind]
  if (status) return res.writeHead(status, { location: '/e' }).end()
  const head = kind === 'copy' ? '<link rel="canonical" href="/a">' : `<meta name="robots" content="${kind}">`
  const html = `${page(`About ${word}`, `<p>On ${word}.</p><p class="note">A note.</p>`, head)}<nav>${links(...to)}</nav>`
  const etag = `"${Buffer.from(html).toString('base64url')}"`
  if (req.headers['if-none-match'] === etag) return res.writeHead(304).end()
  res.writeHead(200, { 'content-type': 'text/html', etag }).end(html)
}

const filesOf = (path) => readdirSync(path).map((name) => [name, readFileSync(join(path, name), 'latin1')])

test('a second run writes the same files as a first', async () => {
  let current: unknown
  const { url, close } = await listen((req, res) => answer(current, req, res))
  const scratch = makeFolder()
  for (const end of [close, scratch.remove]) onTestFinished(end)
  let [runs, compared] = [0, 0]
  const store = (state, out) => {
    current = state
    const { unlisted, excludePaths, remove, authored } = state
    const options = {
      excludePaths,
      remove,
      site: { unlisted },
      markdown: (path) => (path === '/e' ? authored : undefined),
    }
    // A generated pattern may match no page, which is the only warning to expect.
    const onError = (error) => expect.soft(String(error)).toContain('matches no page')
    return storeSite(openTarget(url, options, onError), new IndexFolder(out)).catch((error) => {
      if (!(error instanceof EmptySiteError)) throw error
    })
  }
  const keeps = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 13, maxLength: 13 })
  const isAsFirst = async (before, other, kept) => {
    const [again, fresh] = [join(scratch.path, `again-${runs}`), join(scratch.path, `fresh-${runs++}`)]
    const after = changed(before, other, kept)
    await store(before, again)
    const [updated, made] = [await store(after, again), await store(after, fresh)]
    expect(Boolean(updated)).toBe(Boolean(made))
    if (made) expect(filesOf(again)).toEqual(filesOf(fresh))
    if (made && updated.converted < made.converted) compared++
  }
  await fc.assert(fc.asyncProperty(siteState, siteState, keeps, isAsFirst), { seed: 20, numRuns: 60 })
  expect(compared, 'runs that used an earlier record').toBeGreaterThan(10)
})

test('two runs at once leave one whole index', async () => {
  const version = (word) =>
    makeFolder(
      Object.fromEntries(
        Array.from({ length: 40 }, (_, n) => [`p${n}.html`, page(`Page ${n}`, `<p>${word} clay${n}</p>`)]),
      ),
    )
  const [first, second, out, ...alone] = [version('alpha'), version('beta'), makeFolder(), makeFolder(), makeFolder()]
  for (const { remove } of [first, second, out, ...alone]) onTestFinished(remove)
  const index = (from, to) => runCli(['index', from.path, '--out', to.path])
  const results = await Promise.all([
    index(first, out),
    index(second, out),
    index(first, alone[0]),
    index(second, alone[1]),
  ])
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0])
  expect(alone.map(({ path }) => filesOf(path))).toContainEqual(filesOf(out.path))
})

test("search notices when a markdown function's answers change", async () => {
  const { path, remove } = makeFolder({
    'site/index.html': page('Home'),
    'text.md': '# Home\n\nThe kiln is cold.',
    'config.mjs':
      "import { readFileSync } from 'node:fs'\nexport default { markdown: () => readFileSync('text.md', 'utf8') }",
  })
  onTestFinished(remove)
  const env = { HOME: path, XDG_CACHE_HOME: join(path, 'cache') }
  const search = async () =>
    (await runCli(['search', 'site', 'kiln', '--config', 'config.mjs'], { cwd: path, env })).stdout
  expect(await search()).toContain('is cold')
  writeFileSync(join(path, 'text.md'), '# Home\n\nThe kiln is hot.')
  expect(await search()).toContain('is hot')
})
