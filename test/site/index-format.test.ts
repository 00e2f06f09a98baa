import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { createLane } from '../../src/serve/lane.ts'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { failOnError, page, site } from '../support/site.ts'
import { listed } from './index-support.ts'

// Users have indexes like this one deployed. Never write it again: a new format gets a folder of its own.
const FORMAT_1 = fileURLToPath(new URL('./fixtures/index-format-1', import.meta.url))

/** A site that has the index among its public files. */
const filesIn = (folder) => ({
  '*': ({ url }) => (url.includes('/i/') ? new Response(readFileSync(join(folder, url.split('/i/')[1]))) : undefined),
})
const open = (folder) => site(filesIn(folder), { site: { index: '/i' }, onError: failOnError })

test('format 1 lists its pages and gives their text', async () => {
  const { get } = open(FORMAT_1)
  const llmsTxt = await get('/llms.txt')
  expect(llmsTxt.text).toMatch(/^# Kiln\n\n> How to fire pots\./)
  expect(listed(llmsTxt)).toEqual(expect.arrayContaining(['/index.md', '/guide/firing.html.md']))
  expect(listed(await get('/sitemap.md'))).toContain('/guide/glaze.html.md')
  expect((await get('/llms-full.txt')).text).toContain('See [glazes](https://site.test/guide/glaze.html).')
})

test.each([
  ['a word form', 'closed damper', '/guide/firing.html.md?section=dampers'],
  ['a typo', 'temperatrue', '/guide/firing.html.md?section=dampers'],
  ['an identifier', 'kiln.cool_down', '/guide/firing.html.md?section=cooling'],
  ['words without spaces', 'ガラス', '/guide/glaze.html.md'],
])('format 1 is searched for %s', async (_, query, link) => {
  const { text } = await open(FORMAT_1).get(`/.well-known/search?q=${encodeURIComponent(query)}`)
  expect(text).toContain(`https://site.test${link}`)
})

test('format 1 is updated in place', async () => {
  const [pages, index] = [makeFolder({ 'index.html': page('Wheel', '<p>Centre the clay.</p>') }), makeFolder()]
  for (const { remove } of [pages, index]) onTestFinished(remove)
  cpSync(FORMAT_1, index.path, { recursive: true })
  await runCli(['index', pages.path, '--out', index.path])
  expect(listed(await open(index.path).get('/sitemap.md'))).toEqual(['/index.md'])
})

const onEdge = (folder, onError) =>
  site(filesIn(folder), undefined, createLane({ site: { index: '/i' }, onError }, { maxSubrequests: 40 }).handle)

test('an edge function names the command that renews format 1, and serves all the rest', async () => {
  const errors = []
  const { get } = onEdge(FORMAT_1, (error) => errors.push(error.message))
  const command = expect.stringContaining('agentlane index <stored index> --out <folder>')
  expect(await get('/.well-known/search?q=damper')).toMatchObject({ status: 503, text: command })
  expect([(await get('/llms-full.txt')).status, (await get('/guide/firin.md')).text]).toEqual([
    200,
    expect.stringContaining('firing'),
  ])
  expect(errors).toEqual([command])
})

test.each([['in place'], ['into another folder']])('format 1 is renewed %s from its own text', async (where) => {
  const [from, other] = [makeFolder(), makeFolder()]
  for (const { remove } of [from, other]) onTestFinished(remove)
  cpSync(FORMAT_1, from.path, { recursive: true })
  const to = where === 'in place' ? from : other
  expect(await runCli(['index', from.path, '--out', to.path])).toMatchObject({ code: 0, stderr: '' })
  const [old, renewed] = [open(FORMAT_1), onEdge(to.path, failOnError)]
  for (const path of ['/llms.txt', '/llms-full.txt', '/.well-known/search?q=damper'])
    expect((await renewed.get(path)).text, path).toBe((await old.get(path)).text)
})

test('format 1 in a private folder shows a page as the site gives it today', async () => {
  const routes = { '/guide/firing.html': page('Firing', '<p>The damper is electric now.</p>') }
  const { text } = await site(routes, { site: { index: FORMAT_1 } }).get('/.well-known/search?q=damper')
  expect(text).toContain('The damper is electric now.')
})
