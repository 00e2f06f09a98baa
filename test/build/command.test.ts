import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { watch } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { ProgressBar, progressLine } from '../../src/cli/progress.ts'
import { CLI, runCli, withCores } from '../support/cli.ts'
import { BASE, INDEX_FILES, manyPages, page, site } from './site.ts'

const build = (folder, ...flags) => runCli(['build', folder.path, '--base-url', BASE, ...flags])

describe('agentlane build', () => {
  test('sums up pages, files and tokens, and draws no bar into a pipe', async () => {
    const folder = site({ 'a.html': page('A', '<div class="x"><b>y</b></div>'.repeat(50)), 'b.html': '', 'b.md': 'B' })
    const { code, stdout, stderr } = await build(folder)
    expect([code, stderr]).toEqual([0, ''])
    expect(stdout).toMatch(
      /^Pages: {2}1 converted, 1 with Markdown of their own\nFiles: {2}8 written\nTokens: about [\d,]+ as HTML, \d+ as Markdown, [\d,]+ saved \(\d\d%\)\n$/,
    )
  })

  test('takes options from flags and from --config', async () => {
    const folder = site({ 'a.html': page('A', '<p class="ad">AD</p>'), 'b.html': page('B') })
    const work = site({
      'options.mjs': `export default { site: { baseUrl: '${BASE}' }, preamble: (path) => path + '!' }`,
    })
    const flags = ['--config', 'options.mjs', '--out', 'out', '--remove', '.ad', '--exclude', '/b*', '--title', 'Acme']
    expect((await runCli(['build', folder.path, ...flags, '--announce'], { cwd: work.path })).code).toBe(0)
    expect(work.read('out/a.md')).toMatch(/\/a.html!\n\n# A\n$/)
    expect(work.read('out/llms.txt')).toMatch(/^# Acme\n/)
    expect([work.has('out/a.html'), work.has('out/b.md')]).toEqual([true, false])
  })

  test.each([
    [['site'], 'build needs --base-url'],
    [['site', '--base-url', 'example.com'], '--base-url: "example.com" is not an http(s) URL'],
    [['nowhere', '--base-url', BASE], 'nowhere: no such folder'],
    [['empty', '--base-url', BASE], 'empty has no HTML page'],
    [['site', '--base-url', BASE, '--out', 'empty/notes.txt'], 'empty/notes.txt is a file, not a folder'],
    [['site', '--base-url', BASE, '--out', 'empty/notes.txt/below'], 'empty/notes.txt/below'],
  ])('%j fails in one line and changes nothing', async (args, message) => {
    const files = { 'site/a.html': page('A'), 'empty/notes.txt': '' }
    const work = site(files)
    const { code, stderr } = await runCli(['build', ...args], { cwd: work.path })
    expect([code, stderr.split('\n').length], stderr).toEqual([2, 2])
    expect(stderr).toContain(message)
    expect(work.contents()).toEqual(files)
  })

  test("a file's name cannot drive the terminal, and a build in which every page fails says so by its code", async () => {
    const folder = site({ 'a\u001b[2J.html': page('A'), 'options.json': '{ "maxHtmlBytes": 9 }' })
    const { code, stderr } = await build(folder, '--config', folder.at('options.json'))
    expect(code).toBe(1)
    expect(stderr).toContain('warning: a\\u001b[2J.html: left out')
  })

  test('a killed run loses track of nothing, and threads give the bytes that one thread gives', async () => {
    const folder = site(manyPages(420))
    const child = spawn(process.execPath, [CLI, 'build', folder.path, '--base-url', 'https://first.example'])
    const watcher = watch(folder.at('part-1'), (_, name) => name?.endsWith('.md') && child.kill('SIGKILL'))
    expect(await once(child, 'close')).toEqual([null, 'SIGKILL'])
    watcher.close()
    const written = folder.names().filter((name) => name.endsWith('.md'))
    for (const name of written) expect(folder.read(name)).toMatch(/first\.example[\s\S]*All about Page \d+\.\n$/)
    expect([written.length > 0, folder.has('llms-full.txt')]).toEqual([true, false])

    folder.write('part-2/.agentlane-1-0.tmp', 'half a fi')
    folder.delete('part-0/page-0.html')
    const { stdout, stderr } = await runCli(['build', folder.path, '--base-url', BASE], { env: withCores(4) })
    expect(stdout).toContain('419 converted\n')
    expect(stderr).toContain('thread started')
    const small = site({ 'part-3/page-3.html': page('Page 3') })
    await small.build()
    expect(folder.read('part-3/page-3.md')).toBe(small.read('part-3/page-3.md'))
    expect(folder.names().filter((name) => /\.tmp$|page-0\./.test(name))).toEqual([])
    expect(JSON.stringify(folder.contents())).not.toContain('first.example')
  })

  test("a large site's section indexes go when it shrinks", async () => {
    const long = (title) => page(title, '', `<meta name="description" content="${title} ${'word '.repeat(40)}">`)
    const folder = site(
      Object.fromEntries(Array.from({ length: 199 }, (_, at) => [`a/${'n'.repeat(230)}${at}.html`, long(at)])),
    )
    folder.write('b.html', page('B'))
    await build(folder)
    expect(folder.read('llms.txt')).toContain(`${BASE}/llms-1.txt`)
    expect(folder.read('llms-1.txt').length).toBeLessThan(50_000)
    await build(folder, '--exclude', '/a/*')
    expect(folder.names().filter((name) => name.startsWith('llms'))).toEqual(
      INDEX_FILES.filter((name) => name.startsWith('llms')),
    )
  })
})

describe('the progress bar', () => {
  test('fills, and never reaches the last column', () => {
    expect(progressLine(5, 10, 23)).toBe('█████░░░░░  5/10 pages')
    for (let columns = 1; columns < 100; columns++)
      expect(progressLine(9, 10_000, columns).length).toBeLessThan(columns)
  })

  test('is drawn over itself on a terminal, and erased', ({ onTestFinished }) => {
    vi.stubEnv('TERM', 'xterm')
    onTestFinished(() => void vi.unstubAllEnvs())
    let shown = ''
    const write = (text) => {
      shown += text
    }
    const bar = new ProgressBar({ isTTY: true, columns: 15, write })
    bar.update(1, 2)
    bar.update(2, 2)
    bar.clear()
    expect(shown.split('\r\u001b[K')).toEqual(['', '██░░ 1/2 pages', '████ 2/2 pages', ''])
  })
})
