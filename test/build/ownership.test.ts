import { createHash } from 'node:crypto'
import { cpSync, lstatSync, renameSync, statSync, symlinkSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { INDEX_FILES, page, site } from './site.ts'

const MANIFEST = '.agentlane-manifest'

describe('a second build', () => {
  test('gives the same bytes and touches no page', async () => {
    const files = { 'index.html': page('Home'), 'a/b.html': page('B') }
    const [folder, twin] = [site(files), site(files)]
    await Promise.all([folder.build(), twin.build()])
    const { ino } = statSync(folder.at('a/b.md'))
    expect((await folder.build()).files).toEqual({ written: 0, unchanged: 6, removed: 0 })
    expect(statSync(folder.at('a/b.md')).ino).toBe(ino)
    expect(folder.contents()).toEqual(twin.contents())
  })

  test('follows changed pages, and removes the files and emptied folders of those that are gone', async () => {
    const folder = site({ 'a.html': page('A'), 'old/deep/b.html': page('B'), 'notes.md': 'mine' })
    await folder.build()
    folder.write('a.html', page('Changed'))
    folder.delete('old/deep/b.html')
    expect((await folder.build()).files.removed).toBe(3)
    expect(folder.read('a.md')).toContain('# Changed')
    expect(folder.names()).toEqual(['a.html', 'a.md', 'notes.md', ...INDEX_FILES].sort())
    expect(folder.has('old')).toBe(false)
  })

  test('keeps what was edited, even when its page is gone', async () => {
    const folder = site({ 'a.html': page('A'), 'b.html': page('B') })
    await folder.build()
    const edited = ['a.md', 'b.md', 'llms-full.txt'].map((name) => [name, `${folder.read(name)}\nMy note.\n`])
    for (const [name, text] of edited) folder.write(name, text)
    folder.write('a.html', page('Changed'))
    folder.delete('b.html')
    expect((await folder.build()).kept).toEqual(['llms-full.txt'])
    for (const [name, text] of edited) expect(folder.read(name)).toBe(text)
  })

  test('keeps a generated file that was copied to another name', async () => {
    const folder = site({ 'a.html': page('A'), 'b.html': page('B') })
    await folder.build()
    renameSync(folder.at('a.md'), folder.at('saved.md'))
    folder.delete('a.html')
    await folder.build()
    expect(folder.read('saved.md')).toContain('# A')
  })

  test('does not take a checkout with CRLF for an edit', async () => {
    const folder = site({ 'a.html': page('A') })
    await folder.build()
    for (const name of ['a.md', ...INDEX_FILES]) folder.write(name, folder.read(name).replaceAll('\n', '\r\n'))
    folder.write('a.html', page('Changed'))
    expect((await folder.build()).files.written).toBe(4)
  })
})

describe("the owner's", () => {
  test('index files stay', async () => {
    const own = { 'llms.txt': 'one', 'sitemap.md': 'two', 'llms-full.txt': '' }
    const folder = site({ 'a.html': page('A'), ...own })
    expect((await folder.build()).kept).toEqual(Object.keys(own))
    expect(folder.contents()).toMatchObject(own)
  })

  test('links and folders stay, and nothing is written through them', async () => {
    const outside = site({ 'secret.md': 'SECRET' })
    const folder = site({ 'a.html': page('A'), 'b.html': page('B'), 'c.html': page('C'), 'c.md/keep': '' })
    symlinkSync(outside.at('secret.md'), folder.at('a.md'))
    symlinkSync(outside.at('missing.md'), folder.at('b.md'))
    expect((await folder.build()).warnings).toHaveLength(3)
    expect(outside.contents()).toEqual({ 'secret.md': 'SECRET' })
    expect(lstatSync(folder.at('b.md')).isSymbolicLink()).toBe(true)
    expect(folder.read('llms-full.txt')).not.toContain('SECRET')
    expect(folder.read('llms.txt')).toContain('/a.html)')
  })

  test('files survive any order of edits and builds, and the rest is as a first build would make it', async () => {
    const name = fc.constantFrom('a', 'b', 'c/index')
    const action = fc.constantFrom('page', 'drop page', 'edit', 'drop file', 'build')
    const history = fc.array(fc.tuple(action, name), { minLength: 4, maxLength: 14 })
    const holds = async (steps) => {
      const folder = site({ 'index.html': page('Home') })
      const own = { 'index.html': page('Home') }
      for (const [at, [action, stem]] of steps.entries()) {
        const file = stem + (action.endsWith('page') ? '.html' : '.md')
        if (action === 'build') await folder.build()
        else if (action.startsWith('drop')) {
          if (folder.has(file)) folder.delete(file)
          delete own[file]
        } else {
          own[file] =
            action === 'page' ? page(`Step ${at}`) : `${folder.has(file) ? folder.read(file) : ''}Step ${at}\n`
          folder.write(file, own[file])
        }
      }
      const fresh = site(own)
      await Promise.all([folder.build(), fresh.build()])
      expect(folder.contents()).toEqual({ ...fresh.contents(), ...own })
    }
    await fc.assert(fc.asyncProperty(history, holds), { seed: 6, numRuns: 40 })
  })
})

describe('the manifest', () => {
  test('of version 1, as documented, is read', async () => {
    const line = createHash('sha256').update('guide/caf\u00e9.md\0old\n').digest('hex').slice(0, 32)
    const folder = site({
      'a.html': page('A'),
      'Guide/Cafe\u0301.md': 'old\r\n',
      [MANIFEST]: `agentlane-manifest 1\n<<<<<<< ours\n${line}\n=======\n0c3f`,
    })
    expect((await folder.build()).files.removed).toBe(1)
    expect(folder.has('Guide')).toBe(false)
  })

  test('names no file', async () => {
    const folder = site({ 'unlisted.html': page('A') })
    await folder.build()
    expect(folder.read(MANIFEST)).toMatch(/^agentlane-manifest 1\n([0-9a-f]{32}\n){4}$/)
  })

  test.each([
    ['agentlane-manifest 2\n', /has version 2; update agentlane/],
    ['{}', /is not an agentlane manifest/],
    ['', /is not an agentlane manifest/],
  ])('%j stops the build before it changes anything', async (text, message) => {
    const files = { 'a.html': page('A'), [MANIFEST]: text }
    const folder = site(files)
    await expect(folder.build({ announce: true })).rejects.toThrow(message)
    expect(folder.contents()).toEqual(files)
  })

  test('is rebuilt when it is lost', async () => {
    const folder = site({ 'a.html': page('A') })
    await folder.build()
    const before = folder.contents()
    folder.delete(MANIFEST)
    await folder.build()
    expect(folder.contents()).toEqual(before)
  })

  test('when it is lost, the next build still leaves no stale, deleted or excluded text', async () => {
    const own = { 'a.html': page('New'), 'c.html': page('C'), 'c.md': '# Edited\n', 'staff/index.html': page('Staff') }
    const folder = site({ ...own, 'a.html': page('Old'), 'b.html': page('B') })
    await folder.build()
    folder.delete(MANIFEST)
    folder.delete('b.html')
    folder.write('a.html', own['a.html'])
    const fresh = site(own)
    for (const each of [folder, fresh]) await each.build({ excludePaths: ['/staff'] })
    expect(folder.contents()).toEqual(fresh.contents())
  })
})

describe('what a later build excludes', () => {
  const FILES = { 'index.html': page('Home'), 'staff/index.html': page('Staff') }

  test('leaves nothing behind when it is the whole site', async () => {
    const folder = site(FILES)
    await folder.build()
    folder.write('.htaccess', 'Require valid-user')
    const { warnings } = await folder.build()
    expect(warnings).toEqual(['behind a login in .htaccess, and so excluded: every page'])
    expect(folder.names()).toEqual([MANIFEST, '.htaccess', ...Object.keys(FILES)])
    expect(folder.has('llms-index')).toBe(false)
  })

  test('leaves no stored index behind when that is excluded', async () => {
    const folder = site(FILES)
    await folder.build()
    expect((await folder.build({ excludePaths: ['/staff', '/llms-index'] })).warnings).toEqual([])
    expect(['llms-index', 'staff.md', 'index.md'].filter(folder.has)).toEqual(['index.md'])
  })
})

describe('another output folder', () => {
  const FILES = { 'a.html': page('A'), 'b.html': page('B'), 'b.md': '# By hand\n', 'llms.txt': '# Ours\n' }

  test('gets every .md and index file, and the site is not touched', async () => {
    const [folder, out] = [site(FILES), site()]
    await folder.build({ announce: true }, { out: out.path })
    expect(folder.contents()).toEqual(FILES)
    expect(out.names()).toEqual(['a.html', 'a.md', 'b.html', 'b.md', ...INDEX_FILES].sort())
    expect(out.contents()).toMatchObject({ 'b.md': FILES['b.md'], 'llms.txt': FILES['llms.txt'] })
    expect(out.read('a.html')).toContain('rel="alternate"')

    folder.delete('b.md')
    await folder.build({}, { out: out.path })
    expect(out.read('b.md')).toContain('# B\n')
    expect(out.names()).toEqual(['a.md', 'b.md', ...INDEX_FILES].sort())
  })

  test('may lie inside the site', async () => {
    const folder = site(FILES)
    await folder.build({ announce: true }, { out: folder.at('out/md') })
    expect((await folder.build({ announce: true }, { out: folder.at('out/md') })).pages.found).toBe(2)
  })

  test('keeps a file of its own, even one equal to the copy', async () => {
    const [folder, out] = [site(FILES), site({ 'a.md': '# Mine\n', 'b.md': FILES['b.md'] })]
    await folder.build({}, { out: out.path })
    expect(out.read('sitemap.md')).toContain('[Mine]')
    folder.delete('b.html')
    await folder.build({}, { out: out.path })
    expect(out.contents()).toMatchObject({ 'a.md': '# Mine\n', 'b.md': FILES['b.md'] })
  })

  test('laid over the site, puts none of its originals at risk', async () => {
    const [folder, out] = [site(FILES), site()]
    await folder.build({ announce: true }, { out: out.path })
    cpSync(out.path, folder.path, { recursive: true })
    await folder.build()
    expect(folder.contents()).toMatchObject({ 'b.md': FILES['b.md'], 'llms.txt': FILES['llms.txt'] })
    expect(folder.has('a.html')).toBe(true)
  })
})
