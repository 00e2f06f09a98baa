// The audit of sites that agentlane itself serves or builds.
import express from 'express'
import { expect, onTestFinished, test } from 'vitest'
import { CLIENTS, markedHeaders } from '../../src/audit/clients.ts'
import { getRequestAgent } from '../../src/detect/index.ts'
import { page, site } from '../build/site.ts'
import { runCli, serveCli } from '../support/cli.ts'
import { listen } from '../support/http.ts'
import { site as served } from '../support/site.ts'
import { auditUrl, findingsOf } from './audit-site.ts'

const tab = (label, isOpen) =>
  `<button role="tab" id="t-${label}" aria-controls="p-${label}" aria-selected="${isOpen}">${label}</button>`
const TABS = `<div><div role="tablist">${tab('npm', true)}${tab('pnpm', false)}${tab('yarn', false)}</div>
<div role="tabpanel" id="p-npm" aria-labelledby="t-npm"><pre>npm install kiln</pre></div>
<div role="tabpanel" id="p-pnpm" aria-labelledby="t-pnpm" hidden></div></div><p>Then light the kiln and wait.</p>`
const mdxTab = (label, code) => `<Tab value="${label}">\n\n\`\`\`\n${code}\n\`\`\`\n\n</Tab>\n`
const authored = (tabs) => `# Install\n\n${tabs}\n\nThen light the kiln and wait.\n`

async function findingsOnServe(files) {
  const folder = site({ 'index.html': page('Kiln', '<p>Read about <a href="/a">this</a> first.</p>'), ...files })
  const { url, close } = await serveCli(folder.path, ['--quiet'])
  onTestFinished(close)
  return findingsOf(await auditUrl(url)).filter((finding) => !finding.startsWith('no-search'))
}

test.each([
  ['a link that is redirected to its slash', { 'a/index.html': page('A') }, []],
  ['tabs without panels', { 'a.html': page('Install', TABS) }, ['tabs-missing /a: no content for "pnpm", "yarn"']],
  [
    'such tabs as another converter writes them',
    { 'a.html': page('Install', TABS), 'a.md': authored('npm pnpm yarn\n\n```\nnpm install kiln\n```') },
    ['tabs-missing /a: no content for "pnpm", "yarn"'],
  ],
  [
    'such tabs with Markdown from their source',
    {
      'a.html': page('Install', TABS),
      'a.md': authored(
        mdxTab('npm', 'npm install kiln') + mdxTab('pnpm', 'pnpm add kiln') + mdxTab('yarn', 'yarn add kiln'),
      ),
    },
    [],
  ],
  [
    'a long page',
    { 'a.html': page('A', `<p>${'word '.repeat(11_000)}</p>`) },
    [expect.stringMatching(/^long-page \/a: 55,\d+ characters$/)],
  ],
  ['a long page with sections', { 'a.html': page('A', `<h2>Part</h2><p>${'word '.repeat(4000)}</p>`.repeat(3)) }, []],
])('serve with %s', async (_, files, expected) => {
  expect(await findingsOnServe(files)).toEqual(expected)
})

test('a plain file host passes once it has followed the fix', async () => {
  const folder = site({ 'index.html': page('Kiln', '<p>See <a href="/a/">A</a>.</p>'), 'a/index.html': page('A') })
  const { url, close } = await listen(express().use(express.static(folder.path)))
  onTestFinished(close)
  const { faults } = await auditUrl(url)
  const [npx, name, ...args] = faults[0].command.split(' ')
  expect([npx, name]).toEqual(['npx', 'agentlane'])
  expect(await runCli(args.map((arg) => (arg === './dist' ? folder.path : arg)))).toMatchObject({ code: 0 })
  const after = await auditUrl(url)
  expect([after.faults, after.warnings.map(({ code }) => code)]).toEqual([[], ['markdown-by-link', 'no-search']])
})

test.each(CLIENTS)("the marks change nothing that $name gets, and make its visit a bot's", async (client) => {
  const visits = []
  const { get } = served({ '/': page('Kiln') }, { onVisit: (visit) => visits.push(visit) })
  const marked = markedHeaders(client)
  expect([marked['X-Agentlane-Audit'], marked['User-Agent']]).toEqual(['1', expect.stringMatching(/ agentlane-audit$/)])
  expect(await get('/', marked)).toEqual(await get('/', client.headers))
  expect(visits[0].client).toBe('bot')
  const agentOf = (headers) => getRequestAgent({ headers: new Headers(headers) })
  expect(agentOf(marked)).toEqual(agentOf(client.headers))
})
