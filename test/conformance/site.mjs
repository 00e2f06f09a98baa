// The site that every host serves to the conformance suite. It imports nothing, so a fixture app can bundle it.

const HTML = { 'content-type': 'text/html; charset=utf-8' }

const page = (title, body = '', head = '') =>
  `<!doctype html><html lang="en"><head><title>${title}</title><meta name="description" content="About ${title}">${head}` +
  '</head><body><nav><a href="{base}/">Home</a> <a href="{base}/guide">Guide</a> <a href="{base}/guide/install">Install</a> ' +
  `<a href="{base}/account">Account</a> <a href="{base}/draft">Draft</a> <a href="{base}/legacy.html">Legacy</a> NAVIGATION</nav><main><h1>${title}</h1>${body}</main></body></html>`

export const LAST_MODIFIED = 'Mon, 01 Jan 2024 00:00:00 GMT'
export const OWN_ROBOTS = 'User-agent: *\nDisallow: /account\n'
export const OWN_MARKDOWN = '# Own\n\nWith   every tab.\n'

/**
 * Path to response. `{base}`, `{query}`, `{user}` and `{method}` are filled in from the request. A `late` part
 * is streamed after the body; `held` keeps it back until the client leaves.
 */
export const ROUTES = {
  '/': { body: page('Home') },
  '/guide': { body: page('Guide') },
  '/guide/': { status: 308, headers: { location: '{base}/guide' } },
  '/guide/install': {
    headers: {
      ...HTML,
      etag: '"v1"',
      vary: 'Accept-Language',
      'cache-control': 'public, max-age=60',
      link: '</style.css>; rel="preload"; as="style"',
      'x-release': '7',
    },
    body: page(
      'Install',
      '<p>See the <a href="../faq">café</a>.</p><h2>On Linux</h2><p>apt</p><h2>On Windows</h2><p>winget</p>',
    ),
  },
  '/sitemap.xml': {
    headers: { 'content-type': 'application/xml' },
    body: `<urlset>${['/', '/guide', '/guide/install', '/account', '/draft', '/prices'].map((path) => `<url><loc>{base}${path}</loc></url>`).join('')}</urlset>`,
  },
  '/legacy.html': { body: page('Legacy') },
  '/draft': { body: page('Draft', '', '<meta name="robots" content="noindex">') },
  '/search': { body: page('Results', '<p>{query}</p>') },
  '/account': { body: page('Account of {user}') },
  '/welcome': { cookies: ['a=1; Expires=Wed, 01 Jan 2098 00:00:00 GMT', 'b=2'], body: page('Welcome') },
  '/form': { body: page('Sent by {method}') },
  '/stream': { body: '<!doctype html><title>Stream</title><h1>Stream</h1>', late: '<p>The late part.</p>' },
  '/held': {
    headers: { ...HTML, 'cache-control': 'no-transform' },
    body: '<!doctype html><title>Held</title><h1>Held</h1>',
    late: '<p>The late part.</p>',
    held: true,
  },
  '/old': { status: 301, headers: { location: '{base}/guide/install{query}' } },
  '/away': { status: 302, headers: { location: 'https://login.example/start' } },
  '/down': { status: 503, headers: { ...HTML, 'retry-after': '5' }, body: page('Down') },
  '/SKILL.md': { headers: { 'content-type': 'text/markdown; charset=utf-8' }, body: '# Kept   as *written*\n' },
  '/data.json': { headers: { 'content-type': 'application/json' }, body: '{"a":1}' },
  '/poem': {
    headers: {
      ...HTML,
      'last-modified': LAST_MODIFIED,
      'x-robots-tag': 'googlebot: nosnippet',
      'akamai-cache-control': 'max-age=60',
      'edge-control': 'max-age=60',
      'x-litespeed-cache-control': 'public,max-age=60',
    },
    body: page('Poem', '', '<meta name="robots" content="noindex, noarchive">'),
  },
  '/reference': { body: page('Reference', '<p id="next">See <a href="#next">the next</a> entry.</p>'.repeat(200)) },
  '/bread': {
    body: page(
      'Bread',
      `<p>${'Fold the dough over itself until it is smooth and holds its shape. '.repeat(6)}</p>` +
        '<div id="comments"><div class="comment"><a href="https://ann.example/">Ann</a><p>Mine came out flat, twice.</p></div></div>',
    ),
  },
  '/download': {
    headers: { 'content-type': 'application/pdf', 'content-length': '10', 'accept-ranges': 'bytes', etag: '"d1"' },
    body: '0123456789',
  },
  '/v1/users/9': { status: 404, headers: { 'content-type': 'application/json' }, body: '{"error":"no such user"}' },
  '/api/users': { body: page('Users') },
}
const MISSING = { status: 404, body: page('Missing') }

const runs = new Map()

function countRun(search) {
  runs.set(search, (runs.get(search) ?? 0) + 1)
  return runs.get(search)
}

/** What the site has at /mcp, for a request that names it in `x-site-has`. */
const AT_MCP = {
  page: { body: page('About MCP') },
  route: { headers: { 'content-type': 'application/json' }, body: '{"own":"{method}"}' },
  'route without the session': {
    status: 404,
    headers: { 'content-type': 'application/json' },
    body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"Session not found"}}',
  },
  login: { status: 401, headers: { 'www-authenticate': 'Bearer realm="site"' } },
  'login page': { status: 302, headers: { location: 'https://login.example/start' } },
  ban: { status: 403, body: page('Forbidden') },
}

let arePricesClosed = false

/** Routes that depend on the request. Those that count do so for each query. */
const CHANGING_ROUTES = {
  '/mcp': ({ headers }) => AT_MCP[headers.get('x-site-has')],
  '/prices': ({ headers }) =>
    arePricesClosed && !userOf(headers.get('cookie'))
      ? { status: 401, body: page('Sign in') }
      : {
          body: page(
            'Prices',
            `<p>The tariff of ${headers.get('x-forwarded-host') === 'beta.test' ? 'beta' : 'main'}, for ${userOf(headers.get('cookie')) ?? 'all'}.</p>`,
          ),
        },
  '/close-prices': (_, search) => {
    arePricesClosed = search.includes('yes')
    return { status: 204 }
  },
  '/counted': (_, search) => ({ body: page(`Run ${countRun(search)}`) }),
  '/once': (_, search) =>
    countRun(search) === 1 ? { headers: { 'content-type': 'application/pdf' }, body: '%PDF-data' } : { status: 410 },
  '/robots.txt': ({ headers }) =>
    headers.has('x-has-robots')
      ? { headers: { 'content-type': 'text/plain', etag: '"own"' }, body: OWN_ROBOTS }
      : undefined,
  '/own': ({ headers }) =>
    headers.get('accept')?.startsWith('text/markdown')
      ? { headers: { 'content-type': 'text/markdown; charset=utf-8', vary: 'Accept' }, body: OWN_MARKDOWN }
      : { body: page('Own') },
}

const userOf = (cookie) => cookie?.match(/(?:^|; )user=(\w+)/)?.[1]

/** The login check, for the host's own middleware: when true, it answers 401 and the route does not run. */
export const needsLogin = (pathname, cookie) => /\/account\/?$/.test(pathname) && !userOf(cookie)

function inTwoParts(first, late, held) {
  const encoder = new TextEncoder()
  let timer
  return new ReadableStream({
    start(controller) {
      controller.enqueue(encoder.encode(first))
      const finish = () => {
        controller.enqueue(encoder.encode(late))
        controller.close()
      }
      timer = setTimeout(finish, held ? 20_000 : 10)
      if (held) timer.unref?.()
    },
    cancel: () => clearTimeout(timer),
  })
}

/** The catch-all route. Like a file server, it honours If-None-Match and Range where a page has an ETag. */
export function respond(request, base = '') {
  const { pathname, search } = new URL(request.url)
  const path = pathname.startsWith(base) && (pathname.slice(base.length) || '/')
  if (path === '/mcp' && request.headers.get('x-site-has') === 'echo') {
    return new Response(request.body, { headers: { 'content-type': 'application/json' } })
  }
  const route = CHANGING_ROUTES[path]?.(request, search) ?? ROUTES[path] ?? MISSING
  const values = { base, query: search, user: userOf(request.headers.get('cookie')), method: request.method }
  const fill = (text) => text.replace(/\{(base|query|user|method)\}/g, (_, name) => values[name])
  const headers = new Headers(Object.entries(route.headers ?? HTML).map(([name, value]) => [name, fill(value)]))
  for (const cookie of route.cookies ?? []) headers.append('set-cookie', cookie)
  const body = route.body === undefined ? null : fill(route.body)
  const etag = headers.get('etag')
  if (etag && request.headers.get('if-none-match') === etag) return new Response(null, { status: 304, headers })
  if (etag && request.headers.get('range') === 'bytes=0-9') {
    headers.set('content-range', 'bytes 0-9/*')
    return new Response(body.slice(0, 10), { status: 206, headers })
  }
  const content = route.late ? inTwoParts(body, route.late, route.held) : body
  return new Response(content, { status: route.status ?? 200, headers })
}
