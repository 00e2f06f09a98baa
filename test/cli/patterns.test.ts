// A folder's locks and the owner's patterns, through each command that reads a site.
import { expect, onTestFinished, test } from 'vitest'
import { BASE, page, site } from '../build/site.ts'
import { runCli, serveCli } from '../support/cli.ts'
import { listen, send } from '../support/http.ts'
import { site as application } from '../support/site.ts'

const FILES = { 'index.html': page('Home'), 'staff/index.html': page('Merger'), 'drafts/a.html': page('Draft') }
const LOCKED = { ...FILES, 'staff/.htaccess': 'Require valid-user' }
const NOTICE = 'behind a login in .htaccess, and so excluded: /staff/*'
const unmatchedIn = (stderr) => Array.from(stderr.matchAll(/"(.*)" matches no page/g), ([, pattern]) => pattern)

test('search leaves out a locked page, until the lock is gone', async () => {
  const [folder, cache] = [site(LOCKED), site()]
  const search = () => runCli(['search', folder.path, 'merger', '--json'], { env: { XDG_CACHE_HOME: cache.path } })
  const { stdout, stderr } = await search()
  expect([JSON.parse(stdout).results, stderr]).toEqual([[], expect.stringContaining(NOTICE)])
  folder.delete('staff/.htaccess')
  expect(JSON.parse((await search()).stdout).results).toHaveLength(1)
})

test('serve gives a locked page no Markdown and no place in the index', async () => {
  const { url, close } = await serveCli(site(LOCKED).path)
  onTestFinished(close)
  for (const path of ['/staff.md', '/staff/index.md', '/llms-full.txt']) {
    expect((await send(url, path)).text).not.toContain('Merger')
  }
  expect((await close()).stderr).toContain(NOTICE)
})

test.each(['build', 'index'])(
  "%s adds flags to the config's lists, and names a pattern that matches nothing",
  async (command) => {
    const folder = site(FILES)
    const work = site({ 'config.json': JSON.stringify({ excludePaths: ['/staff', '/api/*', '*.pdf'] }) })
    const flags = [
      '--config',
      work.at('config.json'),
      '--exclude',
      '/drafts',
      '--exclude',
      '/draft',
      '--unlist',
      '/old',
    ]
    const { stderr } = await runCli([command, folder.path, '--base-url', BASE, '--out', work.at('out'), ...flags])
    expect(unmatchedIn(stderr)).toEqual(['/draft', '/old'])
    const index = work.at(command === 'build' ? 'out/llms-index' : 'out')
    const { results } = JSON.parse((await runCli(['search', index, 'home merger draft', '--json'])).stdout)
    expect(results).toHaveLength(1)
  },
)

test('a pattern that a link matches gets no warning, in a second crawl either', async () => {
  const { url, close } = await listen((request, response) => {
    response.writeHead(request.url === '/' ? 200 : 404, { 'content-type': 'text/html' })
    response.end(page('Home', '<p>Ask the <a href="/staff/">staff</a>.</p>'))
  })
  onTestFinished(close)
  const args = ['index', url, '--out', site().path, '--exclude', '/staff', '--exclude', '/stuff']
  expect(unmatchedIn((await runCli(args)).stderr)).toEqual(['/stuff'])
  expect(unmatchedIn((await runCli(args)).stderr)).not.toContain('/staff')
})

test('middleware warns of an unlisted path that is no page, but not of an excluded route', async () => {
  const errors = []
  const options = {
    excludePaths: ['/admin'],
    site: { unlisted: ['/old'] },
    onError: (error) => errors.push(error.message),
  }
  await application({ '/': page('Home') }, options).get('/llms.txt')
  expect(unmatchedIn(errors.join('\n'))).toEqual(['/old'])
})
