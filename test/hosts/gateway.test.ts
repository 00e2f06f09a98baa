// A real nginx asks for a password in front of an app that has no login of its own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import express from 'express'
import { expect, onTestFinished, test } from 'vitest'
import { agentlane } from '../../src/adapters/node/index.ts'
import { createMcp } from '../../src/mcp/index.ts'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { listen, send } from '../support/http.ts'
import { MCP_HEADERS, toolCall } from '../support/mcp.ts'
import { page } from '../support/site.ts'
import { startNginx } from './support/daemons.ts'

const MEMBER = { authorization: `Basic ${btoa('member:secret')}` }
const PASSWORD = 'auth_basic docs; auth_basic_user_file {users};'
const PAGES = {
  '/': page('Studio', '<a href="/guide">Guide</a> <a href="/account">Account</a>'),
  '/guide': page('Guide', '<p>The kiln cools overnight.</p>'),
  '/account': page('Account', '<p>The kiln moves to Zanzibar.</p>'),
  '/sitemap.xml': '<urlset><url><loc>/</loc></url><url><loc>/guide</loc></url></urlset>',
}

/** Starts the app behind nginx. `locations` are nginx's, each with what guards it. */
async function behindNginx(locations, settings, pages = PAGES) {
  const state = { lane: agentlane({ mcp: createMcp(), onError() {} }) }
  const routes = (req, res) => (pages[req.path] ? res.send(pages[req.path]) : res.status(404).send(page('Missing')))
  const app = await listen(express().use((...request) => state.lane(...request), routes))
  const nginx = await startNginx((address, folder) => {
    writeFileSync(join(folder, 'users'), 'member:{PLAIN}secret\n')
    const blocks = Object.entries(locations).map(
      ([name, guard]) => `location ${name} { ${guard} proxy_pass ${app.url}; ${settings} }`,
    )
    return `server { listen ${address}; ${blocks.join(' ').replaceAll('{users}', join(folder, 'users'))} }`
  })
  for (const { close } of [nginx, app]) onTestFinished(close)
  return { url: nginx.url, state }
}

/** The names of the answers that show the account's text. Redirects are followed, as clients do. */
async function showing(url, headers = {}) {
  const get = async (path) => (await fetch(url + path, { headers })).text()
  const mcp = async (name, given) =>
    (await send(url, '/mcp', { ...MCP_HEADERS, ...headers }, { method: 'POST', body: toolCall(name, given) })).text
  const answers = {
    page: await get('/account.md'),
    full: await get('/llms-full.txt'),
    search: await get('/.well-known/search?q=kiln'),
    'mcp search': await mcp('search', { query: 'kiln' }),
    'mcp fetch': await mcp('fetch', { id: '/account' }),
  }
  return Object.keys(answers).filter((name) => answers[name].includes('Zanzibar'))
}

const USUAL =
  'proxy_http_version 1.1; proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;'

test.each([
  ['the usual headers', USUAL],
  ['nothing but proxy_pass', ''],
  ['the password taken off', `${USUAL} proxy_set_header Authorization "";`],
])("with %s, a page's password guards its Markdown too", async (_, settings) => {
  const { url } = await behindNginx({ '/': '', '= /account': PASSWORD }, settings)
  expect([await showing(url), await showing(url, MEMBER)]).toEqual([[], ['page']])
  expect(await send(url, '/guide.md')).toMatchObject({ status: 200, type: 'text/markdown' })
})

test.each([
  ['the whole site', { '/': PASSWORD }, ['page', 'full', 'search', 'mcp search', 'mcp fetch']],
  ['one page, with search open', { '/': '', '= /account': PASSWORD }, ['page']],
])('with an index that was read as a member, where the password guards %s', async (_, locations, forMember) => {
  const { '/sitemap.xml': _map, ...pages } = PAGES
  const { url, state } = await behindNginx(locations, USUAL, pages)
  const index = makeFolder()
  onTestFinished(index.remove)
  const made = await runCli(['index', url, '--header', `Authorization: ${MEMBER.authorization}`, '--out', index.path])
  expect(made).toMatchObject({ code: 0, stdout: expect.stringContaining('Pages: 3') })
  state.lane = agentlane({ mcp: createMcp(), site: { index: index.path } })
  expect([await showing(url), await showing(url, MEMBER)]).toEqual([[], forMember])
})
