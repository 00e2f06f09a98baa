import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { afterAll, expect, test } from 'vitest'
import { siteNames } from '../../src/node/local/site-names.ts'
import { CLI, runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort } from '../support/http.ts'

const root = makeFolder({
  'loom/docs/index.md': '# Loom\n\nThread the heddles before weaving wool.\n\n## Care\n\nOil the treadles.\n',
  'dye/index.md': '# Dye\n\nSimmer the madder, then add the wool.\n\n## Care\n\nRinse the vat.\n',
})
afterAll(root.remove)
const [loom, dye] = ['loom/docs', 'dye'].map((name) => join(root.path, name))
const env = { XDG_CACHE_HOME: join(root.path, 'cache') }
const down = `127.0.0.1:${await freePort()}`

test.each([
  [
    ['https://a.test/docs/', 'https://a.test/docs', 'npm:hono'],
    ['a.test/docs', 'npm:hono'],
  ],
  [
    ['/x/loom/docs', '/x/dye'],
    ['loom/docs', 'dye'],
  ],
  [
    ['/x/v1/guide', '/x/v2/guide'],
    ['v1/guide', 'v2/guide'],
  ],
])('%j are named %j', (targets, names) => {
  expect([...siteNames(targets).values()]).toEqual(names)
})

test('search ranks the sites together and names each, and one that is down costs a note', async () => {
  const args = ['search', loom, 'madder wool', '--also', dye, '--also', `http://${down}`]
  const { results, complete, note } = JSON.parse((await runCli([...args, '--json'], { env })).stdout)
  expect(results.map(({ site }) => site)).toEqual(['dye', 'loom/docs'])
  expect({ complete, note }).toEqual({ complete: false, note: expect.stringContaining(`${down} was not searched`) })
  const { code, stdout } = await runCli(args, { env })
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/was not searched[\s\S]*## 1\. \[dye › Dye\]/),
  })
})

test('it is an error if no site answers', async () => {
  const { code, stderr } = await runCli(['search', `http://${down}`, 'wool', '--also', `http://${down}/b`], { env })
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('cannot be reached') })
})

test('mcp searches all sites or one, and fetches from the site that an id names', async () => {
  const client = new Client({ name: 'test', version: '1' })
  const args = [CLI, 'mcp', loom, dye, `http://${down}`]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }))
  try {
    expect((await client.listTools()).tools[0].description).toContain('loom/docs, dye')
    const call = (name, given) => client.callTool({ name, arguments: given })
    const all = (await call('search', { query: 'rinse the vat' })).structuredContent
    expect(all).toMatchObject({ answered: true, note: expect.stringContaining(down) })
    const [{ id, site }] = all.results
    expect(site).toBe('dye')
    expect((await call('fetch', { id })).structuredContent).toMatchObject({
      id,
      text: expect.stringContaining('Rinse'),
    })
    expect((await call('fetch', { id: 'loom/docs:/#care' })).structuredContent.text).toContain('treadles')

    const one = (await call('search', { query: 'wool', site: 'Loom' })).structuredContent
    expect([one.results.map((each) => each.site), one.note]).toEqual([['loom/docs'], undefined])
    expect(await call('search', { query: 'wool', site: 'yarn' })).toMatchObject({ isError: true })
    expect((await call('fetch', { id: '/' })).content[0].text).toContain('loom/docs:/')
  } finally {
    await client.close()
  }
})
