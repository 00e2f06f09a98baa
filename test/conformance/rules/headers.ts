// What caches and clients are told.
import { expect } from 'vitest'
import { BROWSER, MARKDOWN } from '../../support/http.ts'
import { expectMarkdown } from '../expectations.ts'
import { ROUTES } from '../site.mjs'

/** The absolute target of each Link value with this relation. */
const linked = (site, response, relation) =>
  [...(response.headers.link ?? '').matchAll(/<([^>]*)>([^,]*)/g)]
    .filter(([, , parameters]) => parameters.includes(`rel="${relation}"`))
    .map(([, target]) => new URL(target, site.url).href)

const bothWays = (site, path, headers = {}, init = {}) =>
  Promise.all([site.get(path, { ...MARKDOWN, ...headers }, init), site.get(`${path}.md`, headers, init)])

export const HEADER_RULES = {
  async 'HTML adds Accept to its Vary'(site) {
    const { vary } = await site.get('/guide/install', BROWSER)
    expect(vary).toEqual(expect.arrayContaining(['accept', 'accept-language']))
    expect(vary).not.toContain('user-agent')
  },

  async 'HTML links to its Markdown'(site) {
    const response = await site.get('/guide', BROWSER)
    expect(linked(site, response, 'alternate')).toEqual([`${site.url}/guide.md`])
    expect(response.headers.link).toContain('type="text/markdown"')
  },

  async 'HTML names the index'(site) {
    expect(linked(site, await site.get('/guide', BROWSER), 'describedby')).toEqual([`${site.url}/llms.txt`])
  },

  async 'Markdown names the index'(site) {
    for (const response of await bothWays(site, '/guide/install')) {
      expect(linked(site, response, 'describedby')).toEqual([`${site.url}/llms.txt`])
    }
  },

  async "HTML keeps the page's own Link values"(site) {
    const response = await site.get('/guide/install', BROWSER)
    expect(linked(site, response, 'alternate')).toEqual([`${site.url}/guide/install.md`])
    expect(linked(site, response, 'preload')).toHaveLength(1)
  },

  async 'what is not HTML links to no Markdown'(site) {
    expect(linked(site, await site.get('/data.json', BROWSER), 'alternate')).toEqual([])
  },

  async 'Markdown states its type, size and canonical page'(site) {
    for (const response of await bothWays(site, '/guide/install')) {
      expect(response.headers['content-type']).toMatch(/^text\/markdown; ?charset=utf-8$/i)
      expect(response.headers['x-content-type-options']).toBe('nosniff')
      expect(Number(response.headers['x-markdown-tokens'])).toBeGreaterThan(0)
      expect(Number(response.headers['content-length'] ?? response.raw.length)).toBe(response.raw.length)
      expect(linked(site, response, 'canonical')).toEqual([`${site.url}/guide/install`])
      expect(linked(site, response, 'alternate')).toEqual([])
    }
  },

  async 'negotiated Markdown varies on what decided it, and is private'(site) {
    const { vary, headers } = await site.get('/guide/install', MARKDOWN)
    expect(vary).toEqual(expect.arrayContaining(['accept', 'user-agent', 'accept-language']))
    expect(headers['cache-control']).toContain('private')
    expect(headers['cache-control']).not.toContain('public')
  },

  async "a .md URL inherits the page's cache policy"(site) {
    expect((await site.get('/guide/install.md')).headers['cache-control']).toBe('public, max-age=60')
  },

  async 'a .md URL is private when credentials were sent and the page states no policy'(site) {
    expect((await site.get('/account.md', { cookie: 'user=first' })).headers['cache-control']).toContain('private')
  },

  async 'cookies and other headers carry over, once'(site) {
    for (const { headers } of await bothWays(site, '/welcome')) {
      expect(headers['set-cookie']).toEqual(ROUTES['/welcome'].cookies)
    }
    for (const response of await bothWays(site, '/guide/install')) {
      expect(response.headers['x-release']).toBe('7')
      expect(linked(site, response, 'preload')).toHaveLength(1)
    }
  },

  async 'Markdown has its own ETag and answers 304'(site) {
    for (const path of ['/guide/install', '/guide/install.md']) {
      const { etag } = (await site.get(path, MARKDOWN)).headers
      expect(etag).toMatch(/^(W\/)?"(?!v1").+"$/)
      const again = await site.get(path, { ...MARKDOWN, 'if-none-match': etag })
      expect([again.status, again.headers.etag, again.text]).toEqual([304, etag, ''])
    }
  },

  async "the client's validators and Range never reach the page"(site) {
    for (const headers of [{ 'if-none-match': '"v1"' }, { range: 'bytes=0-9' }]) {
      for (const response of await bothWays(site, '/guide/install', headers)) expectMarkdown(response, 'Install')
    }
  },

  async "HEAD has GET's headers"(site) {
    const described = ({ status, headers, vary }) => [
      status,
      vary.toSorted(),
      ...['content-type', 'etag', 'link', 'cache-control', 'x-markdown-tokens'].map((name) => headers[name]),
    ]
    const gets = await bothWays(site, '/guide/install')
    const heads = await bothWays(site, '/guide/install', {}, { method: 'HEAD' })
    expect(heads.map(described)).toEqual(gets.map(described))
    for (const [index, { headers }] of heads.entries()) {
      expect(Number(headers['content-length'] ?? gets[index].raw.length)).toBe(gets[index].raw.length)
    }
  },
}
