// The conformance rules that a vendor's local runtime cannot keep. Each asserts the one fault that it excuses.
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

export const PAGES_FAULTS = {
  'what is not HTML passes through, and its .md is a 404': {
    reason: 'wrangler answers 502 for a path below a file',
    instead: (_, holdsWith) =>
      holdsWith((response, path) => {
        if (path !== '/data.json.md') return response
        expect(response.status).toBe(502)
        return { ...response, status: 404 }
      }),
  },
}
