// The index finds, and the site decides.
import { expect } from 'vitest'
import { BROWSER } from '../../support/http.ts'

const MEMBER = { cookie: 'user=first' }
const PROXIED = { 'x-forwarded-for': '198.51.100.9' }
const READERS = [
  '/llms.txt',
  '/sitemap.md',
  '/llms-full.txt',
  '/.well-known/search?q=tariff',
  '/price.md',
  '/.well-known/agent-skills/index.json',
]

export const PRIVACY_RULES = {
  async 'a page that is only linked to is not indexed'(site) {
    for (const path of ['/llms.txt', '/llms-full.txt']) expect((await site.get(path)).text, path).not.toMatch(/legacy/i)
  },

  async "with credentials or through a proxy, an unpublished page's .md URL leads to its own URL"(site) {
    for (const headers of [MEMBER, PROXIED]) {
      const moved = await site.get('/search.md?q=1', headers)
      const target = new URL(moved.headers.location, site.url)
      expect([moved.status, target.href]).toEqual([307, `${site.url}/search?q=1&format=md`])
      expect(moved.headers['cache-control']).toContain('no-store')
    }
  },

  async "a published page's .md URL, and a real file, are answered in place"(site) {
    for (const path of ['/guide/install.md', '/index.md', '/SKILL.md']) {
      expect(await site.get(path, { ...MEMBER, ...PROXIED }), path).toMatchObject({
        status: 200,
        type: 'text/markdown',
      })
    }
  },

  async '?format=md asks for Markdown as the suffix does'(site) {
    const part = await site.get('/guide/install?section=on-windows&format=md', BROWSER)
    expect([part.type, part.text.includes('winget'), part.text.includes('On Linux')]).toEqual([
      'text/markdown',
      true,
      false,
    ])
    expect((await site.get('/account?format=md')).status).toBe(401)
    expect((await site.get('/old?format=md')).headers.location).toMatch(/\/guide\/install\?format=md$/)
    expect((await site.get('/legacy?format=md')).headers.location).toMatch(/\/legacy\.html\?format=md$/)
    expect(await site.get('/nowhere?format=md')).toMatchObject({ status: 404, type: 'text/markdown' })
  },

  async "a tenant gets its own pages from the index, and never another's"(site) {
    for (const headers of [{}, { 'x-forwarded-host': 'beta.test' }]) {
      const [own] = (await site.get('/prices', { ...BROWSER, ...headers })).text.match(/tariff of \w+/)
      const shown = (await site.get('/llms-full.txt', headers)).text.match(/tariff of \w+/g)
      expect(shown).toEqual([own])
    }
  },

  async "a member's search shows the page as the site gives it to them, and nobody else gets that"(site) {
    const found = async (headers) => (await site.get('/.well-known/search?q=tariff', headers)).text.match(/, for \w+/g)
    const [member, other] = [await found(MEMBER), await found({ cookie: 'user=second' })]
    expect([member, other, await found({})]).toEqual([[', for first'], [', for second'], [', for all']])
  },

  // Last, since a stranger's verdict on the page is then kept for a while.
  async 'a page that turns private leaves the index at the first refusal'(site) {
    expect((await site.get('/llms-full.txt')).text).toContain('tariff')
    expect((await site.get('/.well-known/agent-skills/index.json')).text).toMatch(/Topics: .*prices/i)
    await site.get('/close-prices?yes')
    try {
      expect((await site.get('/prices.md')).status).toBe(401)
      for (const path of READERS)
        expect((await site.get(path)).text, path).not.toMatch(/tariff of|\/prices|Topics: .*prices/i)
    } finally {
      await site.get('/close-prices?no')
    }
  },
}
