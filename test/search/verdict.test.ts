import { describe, expect, test } from 'vitest'
import { openSearchIndex, passagesOf } from '../../src/search/index.ts'
import { filler, page, partsOf, pathsOf, searcher } from './site.ts'

const PAGES = [
  page(
    '/billing',
    '# Billing\n\nWe charge your card each month. You can download each invoice.\n\n## Refunds\n\nAsk support.',
  ),
  page(
    '/keys',
    '# API keys\n\nCreate a key, and keep it in a locker.\n\n## Rotating keys\n\nThe old key stays valid for a day.',
  ),
  page('/password', '# Reset your password\n\nChoose Forgot password on the sign-in page.'),
  page('/webhooks', '# Webhooks\n\nWe call your endpoint when a job ends. Failed deliveries are retried.'),
]

test.each([
  ['How do I rotate a key?', true, []],
  ['Hi, I forgot my password and cannot log in, thanks', true, ['log']],
  ['are failed webhooks retried automatically', true, ['automatically']],
  ['webhoks', true, []],
  ['how to deploy to kubernetes', false, ['deploy', 'kubernetes']],
  ['schedule a recurring job with Terraform', false, ['schedule', 'recurring', 'Terraform']],
  // It is one letter from "locker", which is shown, but as a guess.
  ['docker', false, ['docker']],
  ['如何设置时区', false, ['设置', '时区']],
])('%s: answered is %s, and no result has %j', async (words, answered, unmatched) => {
  expect(await searcher(PAGES).answer(words)).toMatchObject({ answered, unmatched })
})

test('the verdict speaks only of the results shown', async () => {
  const search = searcher(PAGES)
  expect((await search.answer('invoice endpoint')).unmatched).toEqual([])
  expect((await search.answer('invoice endpoint', { limit: 1 })).unmatched).toHaveLength(1)
})

test('scores can be compared between sites', async () => {
  const large = searcher([
    page('/a', `# Tools\n\nRotate the tyre. ${filler(1)}`),
    ...Array.from({ length: 200 }, (_, at) => page(`/b${at}`, filler(at + 2))),
  ])
  const [[partial], [whole]] = await Promise.all([large('rotate a key'), searcher(PAGES)('rotate a key')])
  expect(whole.score).toBeGreaterThan(partial.score)
})

describe('a page that is hidden from the visitor', () => {
  const secret = page('/merger', '# Merger\n\nThe passwort for webhooks of Falcon. Our invoices and invoicing.')
  const parts = partsOf([...PAGES, secret])
  const told = ({ hits, ...verdict }) => ({ paths: pathsOf(hits), ...verdict })

  test.each(['falcon', 'falcon webhooks', 'falconn', 'falc', 'passwort', 'passwork', 'invoi', 'merger of keys'])(
    'leaves the answer to %j as it is without that page',
    async (words) => {
      expect(told(await searcher(PAGES, parts).answer(words))).toEqual(told(await searcher(PAGES).answer(words)))
    },
  )

  test('is asked for again by each search', async () => {
    const index = openSearchIndex(async (name) => (await parts).get(name))
    const query = { words: 'falcon', limit: 5 }
    expect((await index.search(query, async () => secret)).hits).toHaveLength(1)
    expect((await index.search(query, async () => undefined)).hits).toEqual([])
  })

  test.each([
    [150, ['/keys'], 152],
    [400, [], 205],
  ])('with %i of them above it, the results are %j', async (count, paths, maxReads) => {
    const hidden = Array.from({ length: count }, (_, at) =>
      page(`/private/${at}`, `# Locker ${at}\n\n${filler(at, 5)}`),
    )
    const search = searcher(PAGES, partsOf([...PAGES, ...hidden]))
    expect(pathsOf(await search('locker'))).toEqual(paths)
    expect(search.reads.pages).toBeLessThanOrEqual(maxReads)
  })

  test('no more pages are read than the results need', async () => {
    const search = searcher(Array.from({ length: 30 }, (_, at) => page(`/${at}`, `# Cache ${at}\n\n${filler(at)}`)))
    expect([(await search('cache')).length, search.reads.pages]).toEqual([5, 5])
  })
})

describe('a page whose text is another for the visitor', () => {
  const indexed = page('/account', '# Account\n\nHello Alice.\n\n## Quota\n\nYou have ten projects.')
  const own = {
    ...page('/account', '# Account\n\n## News\n\nHello Bobby.\n\n## Quota\n\nNo projects.'),
    isChanged: true,
  }
  const search = searcher([own], partsOf([indexed]))

  test('is shown as the visitor has it', async () => {
    expect(await search('projects')).toMatchObject([{ section: 'quota', text: '## Quota\n\nNo projects.' }])
  })

  test('is not found by what only the indexed text has', async () => {
    expect(await search.answer('Alice')).toEqual({ hits: [], answered: false, unmatched: ['Alice'] })
  })
})

describe('a passage that stands on most pages', () => {
  const pages = Array.from({ length: 6 }, (_, at) =>
    page(
      `/${at}`,
      `Take our survey!\n\n# Topic ${at}\n\n${filler(at)}${at === 0 ? ' A survey of tools.' : ''}\n\n## Licence\n\nAll rights reserved.`,
    ),
  )

  test('is never a result', async () => {
    const search = searcher(pages)
    expect(await search('survey')).toMatchObject([{ path: '/0', section: 'topic-0' }])
    expect(await search('rights reserved')).toEqual([])
    expect((await search('topic 3'))[0].section).toBe('topic-3')
    expect(await search('zeppelin', {}, { boosts: async () => [{ page: 0, passage: 0, boost: 1 }] })).toEqual([])
  })

  test('is one where the pages are versions of one page', async () => {
    const versions = pages.map(({ path }, at) => ({ ...pages[1], path, secondary: at > 0 }))
    expect(pathsOf(await searcher(versions)('rights reserved'))).toEqual(['/0'])
  })
})

describe('a further signal', () => {
  const search = searcher(PAGES)

  test('numbers passages as the index does, adds candidates and gives the verdict', async () => {
    const passage = passagesOf(PAGES[0]).findIndex(({ text }) => text === 'Refunds\nAsk support.')
    const signal = { boosts: async () => [{ page: 0, passage, boost: 0.5 }], answered: () => true }
    expect(await search.answer('money back', {}, signal)).toMatchObject({
      hits: [{ section: 'refunds' }],
      answered: true,
    })
  })

  test('adds to the scores by words, but only within the scope', async () => {
    const signal = { boosts: async ({ best }) => [{ ...best[1], boost: 1 }] }
    const [first, second] = pathsOf(await search('invoice endpoint'))
    expect(pathsOf(await search('invoice endpoint', {}, signal))).toEqual([second, first])
    const outside = { boosts: async () => [{ page: 0, passage: 0, boost: 9 }] }
    expect(pathsOf(await search('endpoint', { path: '/webhooks' }, outside))).toEqual(['/webhooks'])
  })
})
