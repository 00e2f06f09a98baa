import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { page } from '../support/site.ts'

const SITE = {
  'site/index.html': page(
    'Kiln',
    `<p>Read about <a href="/guide/cooling.html#lid">the lid</a> and <a href="api/#kiln.fire">firing</a>.</p>
     <p>Get <a href="/kiln.zip">the archive</a>, or see <a href="https://clay.example/a">clay</a>.</p>
     <p><img src="/kiln.png" alt="A kiln"></p><pre><code>[text](/guide/cooling.html)</code></pre>`,
  ),
  'site/guide/cooling.html': page(
    'Cooling',
    `<h2 id="lid">Opening it</h2><p>Open the lid below 100 degrees. Go <a href="../">home</a> or <a href="#lid">up</a>.</p>
     <template data-agentlane-only><p>Pass --json.</p></template><p data-llms-ignore>Click the button.</p>`,
  ),
  'site/api/index.html': page('API', '<dl><dt id="kiln.fire">fire(degrees)</dt><dd>Heats the kiln.</dd></dl>'),
}

function project(files = SITE) {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  const run = (...args) => runCli(args, { cwd: path, env: { XDG_CACHE_HOME: join(path, 'cache'), HOME: path } })
  const read = (name) => readFileSync(join(path, name), 'utf8')
  const contents = (folder) =>
    Object.fromEntries(
      readdirSync(join(path, folder), { recursive: true })
        .filter((name) => lstatSync(join(path, folder, name)).isFile())
        .map((name) => [name, read(join(folder, name))]),
    )
  return { path, run, read, contents, bundle: (...flags) => run('bundle', 'site', '--out', 'docs', ...flags) }
}

test('links and anchors open offline, and what is not in the bundle keeps its text', async () => {
  const { bundle, read } = project()
  expect(await bundle()).toEqual({
    code: 0,
    stdout: 'Pages: 3 in docs, mapped in docs/AGENTS.md\nFiles: 4 written, 0 unchanged, 0 removed\n',
    stderr: '',
  })
  expect(read('docs/index.md')).toContain(
    [
      'Read about [the lid](guide/cooling.md#opening-it) and [firing](api/index.md#kiln.fire).',
      'Get the archive, or see [clay](https://clay.example/a).',
      '(Image: A kiln)',
      '```\n[text](/guide/cooling.html)\n```\n',
    ].join('\n\n'),
  )
  expect(read('docs/guide/cooling.md')).toMatch(
    /Go \[home\]\(\.\.\/index\.md\) or \[up\]\(#opening-it\)\.\n\nPass --json\.\n$/,
  )
  expect(read('docs/api/index.md')).toMatch(/^- <a id="kiln\.fire"><\/a>.*fire\(degrees\)/m)
  expect(read('docs/AGENTS.md')).toMatch(/^# Kiln\n.*^- \[Cooling\]\(guide\/cooling\.md\)/ms)
})

test('with an address, images and downloads point to the site, and its own URLs to the files', async () => {
  const own = page(
    'Own',
    '<p><a href="https://kiln.example/v2/guide/cooling#lid">Lid</a> <img src="a.png" alt="A"></p>',
  )
  const { bundle, read } = project({ ...SITE, 'site/own.html': own })
  await bundle('--base-url', 'https://kiln.example/v2/')
  expect(read('docs/own.md')).toContain('canonical_url: https://kiln.example/v2/own.html\n')
  expect(read('docs/own.md')).toContain('[Lid](guide/cooling.md#opening-it) ![A](https://kiln.example/v2/a.png)')
})

test('a running site, a stored index and a folder of Markdown are sources too', async () => {
  const markdown = { 'md/README.md': '# Kiln\n\nSee [it](a/b.md#lid).\n', 'md/a/b.md': '# B\n\n## The lid {#lid}\n' }
  const { path, run, read } = project({ ...SITE, ...markdown })
  const { url, close } = await serveCli(join(path, 'site'))
  onTestFinished(close)
  await run('index', 'site', '--out', 'stored')
  await Promise.all([url, 'stored', 'md'].map((source, at) => run('bundle', source, '--out', `docs${at}`)))
  expect(read('docs0/index.md')).toContain(`![A kiln](${url}/kiln.png)`)
  for (const folder of ['docs0', 'docs1']) expect(read(`${folder}/index.md`)).toContain('(guide/cooling.md#opening-it)')
  expect(read('docs2/index.md')).toContain('See [it](a/b.md#the-lid).')
  expect(read('docs2/a/b.md')).toMatch(/^## The lid$/m)
})

test('a site that has gone down is an error, and is not bundled from the cache', async () => {
  const { path, run } = project()
  const { url, close } = await serveCli(join(path, 'site'))
  expect((await run('bundle', url, '--out', 'docs')).code).toBe(0)
  await close()
  expect(await run('bundle', url, '--out', 'later')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be reached'),
  })
  expect(existsSync(join(path, 'later'))).toBe(false)
})

test('the same input gives the same bytes, in any folder', async () => {
  const [one, other] = [project(), project()]
  await Promise.all([one.bundle(), other.bundle()])
  expect(one.contents('docs')).toEqual(other.contents('docs'))
  expect((await one.bundle()).stdout).toContain('Files: 0 written, 4 unchanged, 0 removed')
})

test('it replaces and deletes only its own files', async () => {
  const { path, bundle, read } = project({ ...SITE, 'docs/notes.md': 'Mine.', 'docs/index.md': 'Mine too.' })
  expect((await bundle()).stderr).toMatch(/not replaced, .*: index\.md\n$/)
  writeFileSync(join(path, 'docs/api/index.md'), 'Edited.')
  for (const folder of ['site/guide', 'site/api']) rmSync(join(path, folder), { recursive: true })
  expect((await bundle()).stdout).toContain('1 removed')
  expect(existsSync(join(path, 'docs/guide'))).toBe(false)
  expect(['notes.md', 'index.md', 'api/index.md'].map((name) => read(`docs/${name}`))).toEqual([
    'Mine.',
    'Mine too.',
    'Edited.',
  ])
})

test('pages that the index leaves out are not bundled, nor linked to', async () => {
  const hidden = page('Secret').replace('<head>', '<head><meta name="robots" content="noindex">')
  const { bundle, contents } = project({ ...SITE, 'site/secret.html': hidden })
  await bundle('--unlist', '/api/*', '--exclude', '/guide/*')
  expect(Object.keys(contents('docs')).sort()).toEqual(['.agentlane-manifest', 'AGENTS.md', 'index.md'])
  expect(contents('docs')['index.md']).toContain('Read about the lid and firing.')
})

describe('--agents-md', () => {
  test("keeps one block for each bundle, and every byte of the owner's", async () => {
    const rules = '\uFEFF# Règles\r\n\r\nRun the tests.'
    const { path, run, bundle, read } = project({ ...SITE, 'AGENTS.md': rules })
    symlinkSync('AGENTS.md', join(path, 'CLAUDE.md'))
    await bundle('--agents-md', 'CLAUDE.md')
    const first = read('AGENTS.md')
    expect(first.slice(0, rules.length)).toBe(rules)
    expect(first.slice(rules.length)).toMatch(
      /^\r\n\r\n<!-- BEGIN .*\r\nKiln: .*\(docs\/AGENTS\.md\).*\r\n<!-- END .*\r\n$/,
    )
    writeFileSync(join(path, 'AGENTS.md'), `${first}More rules.\r\n`)
    await bundle('--agents-md', 'AGENTS.md', '--title', 'Öfen')
    await run('bundle', 'site', '--out', 'more docs', '--agents-md', 'AGENTS.md')
    const [kept, added] = read('AGENTS.md').split('More rules.')
    expect(kept).toBe(first.replace('Kiln', 'Öfen'))
    expect(added).toContain('(more%20docs/AGENTS.md)')
  })

  test('is the only way to that file, which it can create', async () => {
    const { bundle, read } = project({ ...SITE, 'AGENTS.md': 'Rules.\n' })
    await bundle('--agents-md', '.github/agents.md')
    expect(read('AGENTS.md')).toBe('Rules.\n')
    expect(read('.github/agents.md')).toMatch(/^<!-- BEGIN .*\(\.\.\/docs\/AGENTS\.md\)/s)
  })
})

test.each([
  [[], 'bundle needs --out <folder>'],
  [['--out', 'site/docs'], 'is inside site'],
  [['--out', 'site'], 'is inside site'],
  [['--out', 'broken.md'], 'is a file, not a folder'],
  [['--out', 'docs', '--agents-md', 'docs/AGENTS.md'], "is the bundle's own map"],
  [['--out', 'docs', '--agents-md', 'site'], 'is a folder, not a file'],
  [['--out', 'docs', '--agents-md', 'broken.md'], 'once each, or neither'],
  [['--out', 'docs', '--agents-md', 'wide.md'], 'is not in UTF-8'],
])('%j is refused before anything is written', async (flags, message) => {
  const others = {
    'broken.md': '<!-- BEGIN agentlane bundle docs/ -->\nMine.\n',
    'wide.md': Buffer.from('# A', 'utf16le'),
  }
  const { run, contents } = project({ ...SITE, ...others })
  const before = contents('.')
  expect(await run('bundle', 'site', ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
  expect(contents('.')).toEqual(before)
})

test("a build's folder is refused, since its files would be taken for an older bundle's", async () => {
  const { run, bundle, contents } = project()
  await run('build', 'site', '--base-url', 'https://kiln.example', '--out', 'docs')
  const before = contents('docs')
  expect((await bundle()).stderr).toContain('holds the files of "agentlane build"')
  expect(contents('docs')).toEqual(before)
})
