import { expect } from 'vitest'
import { MARKDOWN } from '../../support/http.ts'

const VISITOR = { cookie: 'user=first' }

export const SITE_INDEX_RULES = {
  async 'llms.txt and sitemap.md list the public pages'(site) {
    for (const path of ['/llms.txt', '/sitemap.md']) {
      const { status, text } = await site.get(path, VISITOR)
      expect(status, path).toBe(200)
      expect(text).toMatch(/^# /m)
      expect(text).toContain(`${site.url}/guide/install.md`)
      expect(text).not.toMatch(/account|draft/i)
    }
  },

  async 'llms-full.txt has the text of the public pages'(site) {
    const { status, text } = await site.get('/llms-full.txt', VISITOR)
    expect(status).toBe(200)
    expect(text).toContain('winget')
    expect(text).not.toMatch(/Account of|# Draft/)
  },

  async 'a 404 suggests the nearest page'(site) {
    await site.get('/llms.txt')
    expect((await site.get('/guide/instal', MARKDOWN)).text).toContain('/guide/install.md')
  },
}
