// Which page a request means, and what happens when it is not a plain 200.
import { expect } from 'vitest'
import { BROWSER, MARKDOWN } from '../../support/http.ts'
import { expectMarkdown } from '../expectations.ts'
import { ROUTES } from '../site.mjs'

const MD_URLS = {
  '/index.md': 'Home',
  '/guide.md': 'Guide',
  '/guide/index.md': 'Guide',
  '/guide/index.html.md': 'Guide',
  '/guide/install.md': 'Install',
  '/legacy.md': 'Legacy',
  '/legacy.html.md': 'Legacy',
}

const targetOf = (site, response) => [response.status, new URL(response.headers.location, site.url).href]

export const PAGE_RULES = {
  async 'every form of .md URL finds its page, for anyone'(site) {
    for (const [path, title] of Object.entries(MD_URLS)) expectMarkdown(await site.get(path, BROWSER), title)
  },

  async 'the query reaches the page'(site) {
    expect((await site.get('/search.md?q=tea')).text).toContain('?q=tea')
    expect((await site.get('/search?q=milk', MARKDOWN)).text).toContain('?q=milk')
  },

  async 'a real .md file wins, untouched'(site) {
    for (const headers of [{}, MARKDOWN, BROWSER]) {
      const response = await site.get('/SKILL.md', headers)
      expect([response.status, response.text]).toEqual([200, ROUTES['/SKILL.md'].body])
    }
  },

  async 'Markdown has front matter and absolute links'(site) {
    const { text } = await site.get('/guide/install.md')
    expect(text).toMatch(/^---\n(.+\n)*title: "?Install"?\n(.+\n)*---\n/)
    expect(text).toContain(`[café](${site.url}/faq`)
  },

  async 'a streamed page is converted whole'(site) {
    for (const response of [await site.get('/stream', MARKDOWN), await site.get('/stream.md')]) {
      expectMarkdown(response, 'Stream')
      expect(response.text).toContain('The late part.')
    }
  },

  async 'a client that accepts compression gets Markdown it can read'(site) {
    const compressed = { 'accept-encoding': 'gzip, br' }
    expectMarkdown(await site.get('/guide/install', { ...MARKDOWN, ...compressed }), 'Install')
    expectMarkdown(await site.get('/guide/install.md', compressed), 'Install')
  },

  async 'Markdown never gets around the login check'(site) {
    expectMarkdown(await site.get('/account.md', { cookie: 'user=first' }), 'Account of first')
    expectMarkdown(await site.get('/account.md', { cookie: 'user=second' }), 'Account of second')
    for (const path of ['/account', '/account.md', '/account/index.md']) {
      const response = await site.get(path, MARKDOWN)
      expect(response.status, path).toBe(401)
      expect(response.text).not.toContain('Account of')
    }
  },

  async 'what is not HTML passes through, and its .md is a 404'(site) {
    const response = await site.get('/data.json', MARKDOWN)
    expect([response.status, response.type, response.text]).toEqual([200, 'application/json', '{"a":1}'])
    expect((await site.get('/data.json.md')).status).toBe(404)
  },

  async 'a redirect keeps its status, query and format'(site) {
    expect(targetOf(site, await site.get('/old.md?x=1'))).toEqual([301, `${site.url}/guide/install.md?x=1`])
    expect(targetOf(site, await site.get('/old?x=1', MARKDOWN))).toEqual([301, `${site.url}/guide/install?x=1`])
    expect(targetOf(site, await site.get('/away.md'))).toEqual([302, 'https://login.example/start'])
  },

  async 'a missing page is a 404 in Markdown that points onward'(site) {
    for (const response of [await site.get('/guide/instal', MARKDOWN), await site.get('/guide/instal.md')]) {
      expect([response.status, response.type]).toEqual([404, 'text/markdown'])
      for (const part of ['/guide/instal', '/sitemap.md', '/llms.txt']) expect(response.text).toContain(part)
    }
    const person = await site.get('/guide/instal', BROWSER)
    expect([person.status, person.type]).toEqual([404, 'text/html'])
  },

  async 'other statuses pass through'(site) {
    for (const response of [await site.get('/down', MARKDOWN), await site.get('/down.md')]) {
      expect([response.status, response.headers['retry-after']]).toEqual([503, '5'])
    }
  },

  async 'a section is one heading, and an unknown one lists them'(site) {
    const section = await site.get('/guide/install.md?section=on-linux')
    expect(section.text).toContain('apt')
    expect(section.text).not.toContain('winget')
    const unknown = await site.get('/guide/install.md?section=on-mars')
    expect(unknown.status).toBe(404)
    expect(unknown.text).toContain('on-windows')
  },

  async 'no path or forwarding header leads to another host'(site) {
    const forged = { 'x-forwarded-host': 'other.example', forwarded: 'host=other.example' }
    for (const path of ['//other.example/a.md', '/\\other.example/a.md', '/%2fother.example/a.md', '/old.md']) {
      const { status, headers } = await site.get(path, path === '/old.md' ? forged : {})
      expect(status, path).toBeLessThan(500)
      expect(new URL(headers.location ?? '/', site.url).host, path).toBe(new URL(site.url).host)
    }
    const { headers, text } = await site.get('/guide/install.md', forged)
    expect(headers.link + text).not.toContain('other.example')
  },
}
