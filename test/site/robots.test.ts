import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noindexFor, robotsTagOf, saysNoindex } from '../../src/site/robots/directives.ts'
import { groupsFor, isAllowed, parseRobots } from '../../src/site/robots/robots-txt.ts'

test.each([
  [null, false, false],
  ['nofollow', false, false],
  ['noindex', true, true],
  ['nofollow, NONE', true, true],
  ['googlebot: noindex', false, true],
  ['nofollow noindex', true, true],
  ['nofollow; noindex', true, true],
  ['googlebot: nofollow noindex', false, true],
  ['agentlane: none', true, true],
  ['unavailable_after: Wed, 03 Dec 2014 15:00:00 GMT', true, true],
  ['unavailable_after: 2999-01-01, noarchive', false, false],
  ['max-image-preview:none', false, false],
  ['googlebot: max-image-preview: none', false, false],
  ['max-image-preview: none, noindex', true, true],
])('X-Robots-Tag: %s keeps a page out of every index: %s; out of one: %s', (header, every, one) => {
  expect([saysNoindex(header), saysNoindex(header, true)]).toEqual([every, one])
})

test.each([
  [{ robots: 'NoIndex,noarchive' }, 'noindex, noarchive', ['*']],
  [{ robots: 'max-image-preview: none, max-snippet:-1' }, 'max-image-preview:none, max-snippet:-1', []],
  [{ gptbot: 'nofollow, noindex', robots: 'noai' }, 'noai, gptbot: noindex, gptbot: nofollow', ['gptbot']],
  [{ 'google-extended': 'none' }, 'google-extended: none', ['google-extended']],
  [{ referrer: 'none', description: 'noindex' }, undefined, []],
  [{ robots: 'noarchive\r\nSet-Cookie\u00e9' }, 'noarchive, set-cookie', []],
  [
    { robots: `${Array.from({ length: 150 }, (_, at) => `x${at}`)},noindex` },
    expect.stringMatching(/^noindex.{0,993}$/),
    ['*'],
  ],
])('the meta tags %j as a header', (tags, header, bots) => {
  const tag = robotsTagOf(Object.entries(tags).map(([name, content]) => ({ name, content })))
  expect([tag, noindexFor(tag)]).toEqual([header, bots])
})

test.each([
  ['User-agent: *\nDisallow: /a', '/ab', false],
  ['User-agent: *\nDisallow:', '/a', true],
  ['Disallow: /', '/a', true],
  ['\uFEFFUSER-AGENT : *\r\n\r\n  disallow:/a # why\r', '/a', false],
  ['User-agent: *\nDisallow: /a\nSitemap: /s.xml\nDisallow: /b', '/b', false],
  ['User-agent: *\nSitemap: /s.xml\nUser-agent: other\nDisallow: /b', '/b', false],
  ['User-agent: *\nDisallow: /a\nUser-agent: other\nDisallow: /b', '/b', true],
  ['User-agent: *\nDisallow: /\nUser-agent: AgentLane/1.0\nDisallow: /b', '/a', true],
  ['User-agent: agentlane\nDisallow: /a\nUser-agent: agentlane\nDisallow: /b', '/b', false],
  ['User-agent: agent\nDisallow: /', '/a', true],
  ['User-agent: *\nAllow: /a/b\nDisallow: /a', '/a/b', true],
  ['User-agent: *\nDisallow: /a\nAllow: /a', '/a', true],
  ['User-agent: *\nDisallow: /a$', '/ab', true],
  ['User-agent: *\nDisallow: /*.pdf$', '/x/y.pdf', false],
  ['User-agent: *\nDisallow: /*?page=', '/x?page=2', false],
  ['User-agent: *\nDisallow: /café', '/caf%c3%a9', false],
  ['User-agent: *\nDisallow: /%62az', '/baz', false],
  ['User-agent: *\nDisallow: /a%2Fb', '/a/b', true],
  ['User-agent: *\nDisallow: /a%2A', '/a*', false],
  ['User-agent: *\nDisallow: /a%2A', '/ab', true],
  ['User-agent: *\nDisallow: /', '/robots.txt', true],
])('robots.txt %j allows %s: %s', (text, path, allowed) => {
  expect(parseRobots(text).allows(path)).toBe(allowed)
})

test('a pattern matches as the regular expression that it stands for', () => {
  const text = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 })
  fc.assert(
    fc.property(text('a', 'b', '/', '*'), fc.constantFrom('', '$'), text('a', 'b', '/'), (pattern, end, path) => {
      const groups = groupsFor(parseRobots(`User-agent: x\nDisallow: /${pattern}${end}`), 'X')
      expect(isAllowed(groups, `/${path}`)).toBe(
        !new RegExp(`^/${pattern.replaceAll('*', '.*')}${end}`).test(`/${path}`),
      )
    }),
    { seed: 9309, numRuns: 2000 },
  )
})

test.each([
  'User-agent: *\nDisallow /staff/',
  'User-agent *\nDisallow\t/staff/',
  'Useragent: *\nDisallow: /staff/',
  'User agent: *\nDisallow: /staff/',
  'User-agents: *\nDisallowed: /staff/',
  'User-agent: agentlane;\nDisallow: /staff/',
  ...['Dissallow', 'dissalow', 'DISALOW', 'Diasllow', 'Disallaw'].map((key) => `User-agent: *\n${key}: /staff/`),
  // Google would open the page in these three.
  'User-agent: *\nDisallow: /staff/\nAllow /staff/plan',
  'User-agent: *\nDisallow: /staff/\n\nUseragent: agentlane\nDisallow: /other',
  'User-agent: *\nDisalow: /other\nUser-agent: other\nDisallow: /staff/',
])('a misspelling closes a page and never opens one: %j', (text) => {
  expect(['/staff/plan', '/guide'].map(parseRobots(text).allows)).toEqual([false, true])
})

test('a misspelt Sitemap line counts, and a sentence is no rule', () => {
  const robots = parseRobots('User-agent: *\nDisallow / for now\nSite-map: https://a.test/s.xml')
  expect([robots.allows('/'), robots.sitemaps]).toEqual([true, ['https://a.test/s.xml']])
})
