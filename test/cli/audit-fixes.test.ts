// The audit's fixes: their order, and the command that they print.
import { expect, test } from 'vitest'
import { SHELL_NOTICE } from '../../src/markdown/page.ts'
import { auditUrl, html, htmlOf, PAGES, startSite, status, text } from './audit-site.ts'

const auditWith = async (change, path = '/') => auditUrl((await startSite(change)).url + path)
const codesOf = ({ faults }) => faults.map(({ code }) => code)
const onlyHtml = ({ path }) => path in PAGES && htmlOf(path)

test('a fault on every page comes before a graver one on one page, and harm to people before both', async () => {
  const failsOnce = (call) =>
    call.path === '/guide/pair' && call.client === 'Googlebot' ? status(500) : onlyHtml(call)
  expect(codesOf(await auditWith(failsOnce))).toEqual(['no-markdown', 'request-failed'])
  const harms = (call) =>
    call.path === '/guide/descale' ? text('# Descale', 'text/plain; charset=utf-8') : onlyHtml(call)
  const withHarm = (call) => (call.client === 'Googlebot' ? harms(call) : onlyHtml(call))
  expect(codesOf(await auditWith(withHarm))).toEqual(['markdown-to-search', 'no-markdown'])
})

test.each([
  [{}, '', './dist --base-url URL --announce'],
  [{ 'x-nf-request-id': '1' }, '', './dist --base-url URL --platform netlify'],
  [{ server: 'nginx/1.22' }, '<meta name=generator content="mkdocs-1.6">', './site --base-url URL --platform nginx'],
  [
    { 'x-vercel-id': '1' },
    '<script data-agentlane-copy=""></script>',
    './dist --base-url URL --platform vercel --copy-button',
  ],
])('with the headers %j and the head %j, the command is for %s', async (headers, head, expected) => {
  const { url, faults } = await auditWith((call) => {
    const page = onlyHtml(call)
    return (
      page && { ...page, headers: { ...page.headers, ...headers }, body: page.body.replace('</head>', `${head}$&`) }
    )
  })
  expect(faults[0].command).toBe(`npx agentlane build ${expected.replace('URL', url.slice(0, -1))}`)
})

test('a site in a folder is built for that folder, whose name stays one word in a shell', async () => {
  const folder = "/it's;$(x)/"
  const { url, faults } = await auditWith(({ path }) => (path === folder ? htmlOf('/') : status(404)), folder)
  expect(faults[0].command).toContain(` --base-url '${new URL(url).origin}/it%27s;$(x)' `)
})

const SHELL = html('<div id="root"></div><script src="/app.js"></script>', '<title>Kettle</title>')

test.each([
  ['the HTML', () => SHELL, true],
  [
    'our notice',
    ({ answer }) => ({ ...answer, body: `# Kettle\n\nTea on a schedule, for your phone.\n\n${SHELL_NOTICE}` }),
    true,
  ],
  [
    "another converter's title",
    ({ answer }) => ({
      ...answer,
      body: '---\ntitle: The kettle that boils on time\n---\n# Kettle\n\nYou need to enable JavaScript to run this app.',
    }),
    true,
  ],
  ['the text', () => undefined, false],
])('where agents get %s for an empty shell, the verdict follows what they can read', async (_, forAgents, isFault) => {
  const { faults } = await auditWith((call) => {
    if (call.path !== '/') return undefined
    return call.answer.markdown ? forAgents(call) : { ...call.answer, body: SHELL.body }
  })
  expect(faults[0]?.code).toBe(isFault ? 'empty-shell' : undefined)
  if (isFault) expect(faults[0].command).toMatch(/ --render$/)
})
