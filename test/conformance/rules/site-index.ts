import { createHash } from 'node:crypto'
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

  async "a folder's llms.txt lists the public pages in it"(site) {
    const { status, type, text } = await site.get('/guide/llms.txt', VISITOR)
    expect([status, type]).toEqual([200, 'text/plain'])
    expect(text).toContain(`${site.url}/guide/install.md`)
    expect(text).not.toContain(`${site.url}/index.md`)
    expect((await site.get('/nowhere/llms.txt')).status).toBe(404)
  },

  async 'the site is a skill, in both folders'(site) {
    const index = await site.get('/.well-known/agent-skills/index.json', VISITOR)
    expect([index.status, index.type]).toEqual([200, 'application/json'])
    const [{ name, url, digest }] = JSON.parse(index.text).skills
    const { text } = await site.get(`/.well-known/agent-skills/${url}`, VISITOR)
    expect(digest).toBe(`sha256:${createHash('sha256').update(text).digest('hex')}`)
    expect(text).toContain(`(${site.url}/llms.txt)`)
    expect(text).not.toMatch(/account|draft/i)
    const older = JSON.parse((await site.get('/.well-known/skills/index.json')).text)
    expect(older.skills).toMatchObject([{ name, files: ['SKILL.md'] }])
    expect((await site.get(`/.well-known/skills/${name}/SKILL.md`)).text).toBe(text)
  },

  async 'a 404 suggests the nearest page'(site) {
    await site.get('/llms.txt')
    expect((await site.get('/guide/instal', MARKDOWN)).text).toContain('/guide/install.md')
  },
}
