import { expect } from 'vitest'
import { send } from '../../support/http.ts'

const SEARCH = '/.well-known/search'
const JSON_WANTED = { accept: 'application/json' }

export const SEARCH_RULES = {
  async 'a search gives the passage, and a link that opens exactly that part'(site) {
    const { status, type, text } = await site.get(`${SEARCH}?q=winget`)
    expect([status, type]).toEqual([200, 'text/markdown'])
    const link = `${site.url}/guide/install.md?section=on-windows`
    expect(text).toContain(`[Install › On Windows](${link})`)
    const { origin, pathname, search } = new URL(link)
    const part = (await send(origin, pathname + search)).text
    expect([part.includes('winget'), part.includes('On Linux')]).toEqual([true, false])
  },

  async 'a search answers in JSON, and finds nothing private'(site) {
    const { type, text, vary } = await site.get(`${SEARCH}?q=winget+account+draft`, {
      ...JSON_WANTED,
      cookie: 'user=a',
    })
    expect([type, vary.includes('accept')]).toEqual(['application/json', true])
    expect(JSON.parse(text)).toEqual({
      query: 'winget account draft',
      complete: true,
      answered: false,
      unmatched: ['account', 'draft'],
      results: [{ title: 'Install › On Windows', url: expect.stringContaining(site.url), text: expect.any(String) }],
    })
  },

  async 'a search without words is a 400 that says how to ask'(site) {
    const { status, text } = await site.get(SEARCH)
    expect([status, text]).toEqual([400, expect.stringContaining(`${site.url}${SEARCH}?q=`)])
  },
}
