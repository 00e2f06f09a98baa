// Real caches in front of `agentlane serve`, with people, agents and logged-in visitors in a seeded random order.
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { serveCli } from '../support/cli.ts'
import { BROWSER, listen, MARKDOWN, send } from '../support/http.ts'
import { HTML, page } from '../support/site.ts'
import { startNginx, startVarnish } from './support/daemons.ts'

// Each cache keeps whatever does not forbid it, even for a request with cookies: the worst case.
const nginx = (more) => (backend) =>
  startNginx(
    (address, folder) => `
    proxy_cache_path ${folder}/cache keys_zone=site:1m;
    server {
      listen ${address};
      location / {
        proxy_pass ${backend}; proxy_cache site; proxy_cache_valid any 1m; ${more}
        add_header x-cache $upstream_cache_status always;
      }
    }`,
  )
const varnish = (more) => (backend) =>
  startVarnish(
    backend,
    `
    sub vcl_recv { return (hash); }
    sub vcl_backend_response { ${more} }
    sub vcl_deliver { if (obj.hits > 0) { set resp.http.x-cache = "HIT"; } }`,
  )

const CLIENTS = {
  person: BROWSER,
  googlebot: { 'user-agent': 'Mozilla/5.0 (compatible; Googlebot/2.1)', accept: '*/*' },
  asking: { ...MARKDOWN, 'user-agent': BROWSER['user-agent'] },
  detected: { 'user-agent': 'ClaudeBot/1.0', accept: BROWSER.accept },
  chatgpt: { 'user-agent': 'ChatGPT-User/1.0', accept: '*/*' },
  signed: { 'user-agent': BROWSER['user-agent'], accept: BROWSER.accept, 'signature-agent': '"https://chatgpt.com"' },
}
const VISITS = fc.sample(
  fc.record({
    client: fc.constantFrom(...Object.keys(CLIENTS)),
    user: fc.constantFrom(undefined, undefined, 'first', 'second'),
    path: fc.constantFrom('/public', '/unstated', '/account', '/missing'),
    suffix: fc.constantFrom('', '', '.md'),
    copy: fc.constantFrom(...'abcdefgh'),
  }),
  { seed: 20_261_225, numRuns: 1500 },
)

function origin({ url, headers }, res) {
  const user = headers.cookie?.slice('user='.length)
  const [, path] = url.match(/^(\/\w+)\?/) ?? []
  if (path === '/public') res.writeHead(200, { ...HTML, 'cache-control': 'public, s-maxage=60' }).end(page('Public'))
  else if (path === '/unstated') res.writeHead(200, HTML).end(page('Unstated'))
  else if (path !== '/account') res.writeHead(404, HTML).end(page('Missing'))
  else res.writeHead(user ? 200 : 401, { ...HTML, 'cache-control': 'private' }).end(page(`Account of ${user}`))
}

async function visitAll(startCache, flags) {
  const site = await listen(origin)
  const proxy = await serveCli(site.url, flags)
  onTestFinished(() => Promise.all([site.close(), proxy.close()]))
  const cache = await startCache(proxy.url)
  onTestFinished(cache.close)
  const results = []
  const queue = VISITS.values()
  const visitor = async () => {
    for (const visit of queue) {
      const { client, user, path, suffix, copy } = visit
      const headers = { ...CLIENTS[client], ...(user && { cookie: `user=${user}` }) }
      const first = await send(cache.url, `${path}${suffix}?${copy}`, headers)
      // Through a cache, the .md URL of an unpublished page leads to the page's own URL.
      const {
        type,
        text,
        headers: got,
      } = first.status === 307 ? await send(cache.url, first.headers.location, headers) : first
      results.push({ ...visit, type, owner: text.match(/Account of (\w+)/)?.[1], hit: got['x-cache'] === 'HIT' })
    }
  }
  await Promise.all(Array.from({ length: 8 }, visitor))
  return results
}

const isPerson = ({ client }) => client === 'person' || client === 'googlebot'
const misserved = (results) =>
  results.filter((result) => isPerson(result) && !result.suffix && result.type !== 'text/html')

test.each([
  ['nginx that honours Vary', nginx(''), []],
  ['nginx that ignores Vary', nginx('proxy_ignore_headers Vary;'), []],
  ['Varnish that honours Vary', varnish(''), []],
  ['Varnish that ignores Vary', varnish('unset beresp.http.Vary;'), []],
  ['nginx that honours Vary, with --shared-cache', nginx(''), ['--shared-cache']],
  ['Varnish that honours Vary, with --shared-cache', varnish(''), ['--shared-cache']],
])("behind %s, no person gets Markdown and nobody gets another's page", async (_, startCache, flags) => {
  const results = await visitAll(startCache, flags)
  expect(results.filter(({ hit }) => hit).length).toBeGreaterThan(200)
  expect(misserved(results)).toEqual([])
  expect(results.filter(({ path, owner, user }) => path === '/account' && owner !== String(user))).toEqual([])
  if (flags.length > 0) {
    const negotiated = results.filter((result) => !isPerson(result) && !result.suffix && result.path === '/public')
    expect(negotiated.filter(({ type }) => type === 'text/html')).toEqual([])
    expect(negotiated.some(({ hit }) => hit)).toBe(true)
  }
})

test('--shared-cache behind a cache that ignores Vary does give people Markdown, as the docs warn', async () => {
  expect(misserved(await visitAll(nginx('proxy_ignore_headers Vary;'), ['--shared-cache']))).not.toEqual([])
})
