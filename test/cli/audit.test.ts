import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { AUDIT_RULES } from '../../src/audit/rules.ts'
import { command } from '../../src/cli/commands/audit.ts'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort } from '../support/http.ts'
import { htmlOf, PAGES, startSite, status, text } from './audit-site.ts'

const withoutMarkdown = ({ path }) => path === '/guide/pair' && htmlOf(path)

test('passes the example site, every page of it', async () => {
  const { url, close } = await serveCli('examples/site')
  onTestFinished(close)
  const { code, stdout } = await runCli(['audit', url, '--json', '--pages', '200', '--ignore', 'no-search'])
  const { faults, warnings, pages, tokens } = JSON.parse(stdout)
  expect({ code, faults, warnings }).toEqual({ code: 0, faults: [], warnings: [] })
  expect(pages.length).toBeGreaterThan(2)
  expect(tokens.agent).toBeLessThan(tokens.browser)
})

test('prints who got what, the tokens, and each fault with its fix', async () => {
  const { url } = await startSite(withoutMarkdown)
  const { code, stdout, stderr } = await runCli(['audit', url.replace('http://', '')])
  expect([code, stderr]).toEqual([1, ''])
  expect(stdout.replace(/ +[\d,]+ +[\d,]+ +\d+%$/gm, ' …').split('\n')).toEqual([
    `Audit of ${url}/`,
    '',
    'Page            Browser  Googlebot  Claude Code  Cursor    ChatGPT   Page tokens  Agent tokens  Saved',
    '/               HTML     HTML       Markdown     Markdown  Markdown …',
    '/guide/         HTML     HTML       Markdown     Markdown  Markdown …',
    '/guide/descale  HTML     HTML       Markdown     Markdown  Markdown …',
    '/guide/pair     HTML     HTML       HTML         HTML      HTML …',
    'Total …',
    '',
    'Fault: No Markdown for an agent that asks for it [no-markdown]',
    '  /guide/pair: Claude Code and Cursor got HTML',
    `  Fix: ${AUDIT_RULES['no-markdown'].fix}`,
    `    npx agentlane build ./dist --base-url ${url} --announce`,
    '',
    '1 fault in 4 pages.',
    '',
  ])
})

test('--json gives the whole report, and --ignore takes a fault out of it', async () => {
  const { url } = await startSite(withoutMarkdown)
  const { code, stdout } = await runCli([
    'audit',
    `${url}/guide/pair#top`,
    '--json',
    '--pages',
    '1',
    '--ignore',
    'no-markdown',
  ])
  const got = { got: 'html', status: 200, type: 'text/html', tokens: expect.any(Number) }
  const report = JSON.parse(stdout)
  expect(code).toBe(0)
  expect(report).toEqual({
    url: `${url}/guide/pair`,
    pages: [
      {
        url: `${url}/guide/pair`,
        title: 'Pair',
        clients: { browser: got, googlebot: got, claudeCode: got, cursor: got, chatgpt: got },
      },
    ],
    tokens: { browser: report.pages[0].clients.browser.tokens, agent: report.pages[0].clients.claudeCode.tokens },
    faults: [],
    warnings: [],
  })
})

test("a site's text cannot drive the terminal", async () => {
  const { url } = await startSite(({ path }) => path.endsWith('%E2%80%AE') && htmlOf('/'), {
    ...PAGES,
    '/%1B[2J%E2%80%AE': ['Odd'],
  })
  const { stdout } = await runCli(['audit', url])
  expect(stdout).toContain('[2J\\u202e')
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
})

test('out of time, it reports what it has, finds no fault in that, and does not pass', async () => {
  const pages = Object.fromEntries([['/', ['Home']], ...Array.from({ length: 199 }, (_, at) => [`/p${at}`, ['Page']])])
  const { url } = await startSite(({ path, answer, response }) => {
    if (!path.startsWith('/p')) return
    setTimeout(() => response.writeHead(answer.status, answer.headers).end(answer.body), 25)
    return null
  }, pages)
  const { code, stdout } = await runCli(['audit', url, '--timeout', '3', '--pages', '200'])
  expect(stdout).toMatch(/^No faults.* The audit is incomplete: its 3 s ran out; raise --timeout\.$/m)
  expect(code).toBe(2)
})

test('--html makes its folder, and a file that cannot be written loses nothing else', async () => {
  const { url } = await startSite()
  const { path, remove } = makeFolder()
  onTestFinished(remove)
  const [written, refused] = await Promise.all(
    [`${path}/new/a.html`, path].map((file) => runCli(['audit', url, '--json', '--html', file])),
  )
  expect([written.code, JSON.parse(written.stdout).faults]).toEqual([0, []])
  expect(readFileSync(`${path}/new/a.html`, 'utf8')).toContain('No faults in 4 pages.')
  expect(refused).toEqual({
    code: 2,
    stdout: written.stdout,
    stderr: `agentlane: --html: cannot write "${path}" (EISDIR)\n`,
  })
})

test('--html replaces an earlier audit, and no other file', async () => {
  const { url } = await startSite()
  const { path, remove } = makeFolder({ 'index.html': '<!doctype html><h1>Kettle</h1>' })
  onTestFinished(remove)
  const auditTo = (name) => runCli(['audit', url, '--pages', '1', '--html', `${path}/${name}`])
  expect([(await auditTo('a.html')).code, (await auditTo('a.html')).code]).toEqual([0, 0])
  expect(await auditTo('index.html')).toMatchObject({ code: 2, stderr: expect.stringContaining('overwritten') })
  expect(readFileSync(`${path}/index.html`, 'utf8')).toBe('<!doctype html><h1>Kettle</h1>')
})

test('what cannot be audited is an error that names the cause', async () => {
  const { url } = await startSite(({ path }) => {
    if (path === '/away') return status(301, { location: 'https://www.kettle.example/' })
    return path === '/data' && text('{}', 'application/json')
  })
  const cases = [
    ['./public', {}, '"./public" is not an http or https URL'],
    [url, { pages: '0' }, '--pages: "0" is not a number from 1 to 200'],
    [url, { timeout: '5s' }, '--timeout: "5s" is not a number from 1 to 3600'],
    [url, { ignore: ['constructor'] }, '--ignore: "constructor" is not one of markdown-to-people, '],
    [`http://127.0.0.1:${await freePort()}`, {}, 'gives a failed connection (ECONNREFUSED)'],
    [`${url}/nowhere`, {}, 'gives status 404'],
    [`${url}/away`, {}, 'gives a redirect to https://www.kettle.example/, on another origin; audit that URL instead'],
    [`${url}/index.md`, {}, 'is a file'],
    [`${url}/data`, {}, 'is a file'],
  ]
  for (const [target, flags, cause] of cases) await expect(command.run(target, flags)).rejects.toThrow(cause)
  expect(await runCli(['audit', url.replace('//', '//me:secret@')])).toEqual({
    code: 2,
    stdout: '',
    stderr: 'agentlane: the URL holds a login, but the audit visits as an anonymous client\n',
  })
})

test('the manual has every code', () => {
  const manual = readFileSync(`${ROOT}docs/audit.md`, 'utf8')
  const codesUnder = (heading) =>
    manual
      .split(`## ${heading}\n`)[1]
      .split('\n## ')[0]
      .match(/(?<=^- `)[a-z\d-]+/gm)
  const codesOf = (level) => Object.keys(AUDIT_RULES).filter((code) => AUDIT_RULES[code].level === level)
  expect([codesUnder('Faults'), codesUnder('Warnings')]).toEqual([codesOf('fault'), codesOf('warning')])
})
