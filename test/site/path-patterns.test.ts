import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { pathMatcher } from '../../src/site/path-patterns.ts'
import { pageIdentity } from '../../src/site/paths.ts'

const SPELLINGS = '/a /a/ //a /%61 /a.html /a.htm /a.HTML /a.md /a.html.md /a/index.html /a/index.md /a/index'.split(
  ' ',
)

describe('pageIdentity', () => {
  test.each(SPELLINGS)('%s is the page /a', (path) => expect(pageIdentity(path)).toBe('/a'))

  test.each([
    ['/', ''],
    ['/index.html', ''],
    ['/A', '/A'],
    ['/a.html?v=%32', '/a?v=%32'],
    ['/a/index/', '/a/index'],
    ['/reindex.html', '/reindex'],
    ['/sitemap.md', '/sitemap.md'],
    ['/sitemap.html.md', '/sitemap'],
    ['/caf%C3%A9', '/café'],
    ['/cafe%CC%81', '/café'],
    ['/%61/100%', '/a/100%'],
    ['/%61%e9', '/a%E9'],
  ])('%s is the page "%s"', (path, identity) => expect(pageIdentity(path)).toBe(identity))
})

describe('patterns', () => {
  const LENIENT = ['/A', '/x/../a', '/x/%2e%2e/a', '/a;jsessionid=1', '/./a/']
  const BELOW = ['/a/b', '/A/b.html', '/a//b', '/a%2Fb', '/a\\b', '/a;x/b', '/a/b/c.md', '/%61/%zz']

  test.each(['/a', '/a/', '/a/*', '/a/**', '/A', '/%61'])('%s covers the page and all below it', (pattern) => {
    const covers = pathMatcher([pattern])
    expect([...SPELLINGS, ...LENIENT, ...BELOW].filter((path) => !covers(path))).toEqual([])
    expect(['/', '/ab', '/a.b', '/b/a', '/a-b/c'].filter(covers)).toEqual([])
  })

  test.each(['/a$', '/a/$', '/a.html', '/a/index.html'])('%s covers the page alone', (pattern) => {
    const covers = pathMatcher([pattern])
    expect([...SPELLINGS, ...LENIENT].filter((path) => !covers(path))).toEqual([])
    expect(BELOW.filter(covers)).toEqual([])
  })

  test.each([
    ['/', ['/', '/index.html', '/index.md'], ['/a']],
    ['/*', ['/', '/a', '/a/b'], []],
    ['/a*', ['/a', '/ab', '/ab/c'], ['/b']],
    ['/a/*$', ['/a/b', '/a/b/c'], ['/a', '/a/']],
    ['/*/drafts', ['/en/drafts.html', '/en/drafts/a'], ['/drafts', '/en/drafts2']],
    ['/a/*.html', ['/a/b.html', '/a/b.md', '/a/b/'], ['/b.html']],
    ['*.html', ['/a.html'], ['/', '/a']],
    ['/a/*.md', ['/a/b.md'], ['/a/b']],
    ['*.pdf', ['/a/b.PDF'], ['/a/b']],
    ['/sitemap.md', ['/sitemap.md'], ['/sitemap', '/sitemap.xml']],
    ['/price%24', ['/price$', '/price$/a'], ['/price']],
    ['/Über uns', ['/%C3%BCber%20uns/a'], ['/uber']],
  ])('%s covers %j but not %j', (pattern, covered, others) => {
    expect([...covered, ...others].filter(pathMatcher([pattern]))).toEqual(covered)
  })

  test('a wildcard agrees with a regular expression', () => {
    const path = (...letters) =>
      fc
        .array(fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 3 }), {
          minLength: 1,
          maxLength: 3,
        })
        .map((segments) => `/${segments.join('/')}`)
    const property = fc.property(path('a', 'b', '*'), path('a', 'b'), (pattern, target) => {
      const source = (text) => text.replaceAll('*', '.*')
      expect(pathMatcher([`${pattern}$`])(target)).toBe(new RegExp(`^${source(pattern)}$`).test(target))
      const folder = source(pattern.replace(/\/\*+$/, ''))
      expect(pathMatcher([pattern])(target)).toBe(new RegExp(`^${folder}(/.*)?$`).test(target))
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })
})
