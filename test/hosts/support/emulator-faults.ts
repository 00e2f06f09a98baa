// The conformance rules that do not hold on a vendor's local runtime. Each asserts the one difference that it excuses.
import { expect } from 'vitest'
import { expectHtml, expectMarkdown } from '../../conformance/expectations.ts'
import { BROWSER, MARKDOWN } from '../../support/http.ts'
import { withHeaders } from './static-site.ts'

export const NETLIFY_FAULTS = {
  'a redirect keeps its status, query and format': {
    reason: "the emulator follows an edge function's redirect",
    async instead({ get }) {
      // It fetches the redirect's target without the function, so the format shows which URL that was.
      expectMarkdown(await get('/old.md?x=1'), 'Install')
      expectHtml(await get('/old?x=1', MARKDOWN), 'Install')
    },
  },
  'a missing page is a 404 in Markdown that points onward': {
    reason: 'the emulator gives a person no 404.html',
    instead: (_, holdsWith) =>
      holdsWith((response, _path, headers) => {
        if (headers !== BROWSER) return response
        expect([response.type, response.text]).toEqual([undefined, ''])
        return { ...response, type: 'text/html' }
      }),
  },
  "HEAD has GET's headers": {
    reason: "Deno's server adds Accept-Encoding to the Vary of a GET alone",
    instead: (_, holdsWith) =>
      holdsWith((response, _path, _headers, { method }) =>
        method === 'HEAD' ? { ...response, vary: [...response.vary, 'accept-encoding'] } : response,
      ),
  },
}

const REPLACED_CACHE_CONTROL = {
  reason: "vercel dev replaces a file's Cache-Control",
  instead: (_, holdsWith) =>
    holdsWith((response) => {
      expect(response.headers['cache-control']).toBe('public, max-age=0, must-revalidate')
      return withHeaders(response, { 'cache-control': 'public, max-age=60' })
    }),
}

export const VERCEL_FAULTS = {
  'a person gets the page byte for byte': REPLACED_CACHE_CONTROL,
  "a .md URL inherits the page's cache policy": REPLACED_CACHE_CONTROL,
  'a redirect keeps its status, query and format': {
    reason: "vercel dev drops a redirect's query",
    instead: (_, holdsWith) =>
      holdsWith((response, path) =>
        withHeaders(response, { location: response.headers.location + new URL(path, 'http://site').search }),
      ),
  },
}

const BEHIND_GATEWAY =
  "Cloudflare Access may guard a page, so the .md URL of an unpublished one leads to the page's own"

/** The answer at the page's own URL, to which a `.md` URL must redirect. */
async function atOwnUrl({ get }, path, ownUrl) {
  const { status, headers } = await get(path)
  expect([status, headers.location]).toEqual([307, ownUrl])
  return get(ownUrl)
}

/** These follow from our own rule for requests that came through a proxy, as all of Cloudflare's do. */
export const CLOUDFLARE_DIFFERENCES = {
  'what is not HTML passes through, and its .md is a 404': {
    reason: BEHIND_GATEWAY,
    instead: (site, holdsWith) =>
      holdsWith(async (response, path) => {
        if (path !== '/data.json.md') return response
        expect((await atOwnUrl(site, path, '/data.json?format=md')).type).not.toBe('text/markdown')
        return { ...response, status: 404 }
      }),
  },
  'a missing page is a 404 in Markdown that points onward': {
    reason: BEHIND_GATEWAY,
    instead: (site, holdsWith) =>
      holdsWith((response, path) =>
        path.endsWith('.md') ? atOwnUrl(site, path, '/guide/instal?format=md') : response,
      ),
  },
  'a redirect keeps its status, query and format': {
    reason: BEHIND_GATEWAY,
    async instead(site) {
      const targetOf = ({ status, headers }) => [status, new URL(headers.location, site.url).href.replace(site.url, '')]
      const [status, target] = targetOf(await atOwnUrl(site, '/old.md?x=1', '/old?x=1&format=md'))
      expect([status, target]).toEqual([301, expect.stringMatching(/^\/guide\/install(?:\.md)?\?x=1/)])
      expectMarkdown(await site.get(target), 'Install')
      expect(targetOf(await site.get('/old?x=1', MARKDOWN))).toEqual([301, '/guide/install?x=1'])
      const [awayStatus, away] = targetOf(await atOwnUrl(site, '/away.md', '/away?format=md'))
      expect([awayStatus, away.split('?')[0]]).toEqual([302, 'https://login.example/start'])
    },
  },
}
