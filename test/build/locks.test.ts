import { describe, expect, test } from 'vitest'
import { lockedPathsOf } from '../../src/node/folder/locks/index.ts'
import { pathMatcher } from '../../src/site/path-patterns.ts'
import { HTACCESS_CASES, LOGIN, PAGES, STAFF } from './htaccess-cases.ts'
import { page, site } from './site.ts'

const HTML = Object.fromEntries(PAGES.map((name) => [name, page(name)]))
const routes = (...list) => ({ 'staticwebapp.config.json': JSON.stringify({ routes: list }) })

function locksOf(files) {
  const warnings = []
  const patterns = lockedPathsOf(site(files).path, ({ message }) => warnings.push(message))
  return { isExcluded: pathMatcher(patterns), warnings }
}

function expectLocked(_name, files, locked) {
  const { isExcluded, warnings } = locksOf({ ...HTML, ...files })
  expect(PAGES.filter((name) => isExcluded(`/${name}`))).toEqual(locked)
  expect(warnings).toHaveLength(locked.length > 0 ? 1 : 0)
}

describe('.htaccess', () => {
  test.each(HTACCESS_CASES)('%s', expectLocked)

  test.each([
    ['a byte order mark', { 'staff/.htaccess': '\uFEFFRequire valid-user' }, STAFF],
    ['UTF-16', { 'staff/.htaccess': Buffer.from('\uFEFFRequire valid-user', 'utf16le') }, STAFF],
    ['a condition that only the server knows locks', { 'staff/.htaccess': `<If "-R '10.1'">\n${LOGIN}</If>` }, STAFF],
    ['it never opens', { 'staff/.htaccess': `${LOGIN}<If "-R '10.1'">\nRequire all granted\n</If>` }, STAFF],
  ])('%s', expectLocked)
})

test.each([
  ['a password', { _headers: '/*\n  X-Frame-Options: DENY\n/staff/*\n  Basic-Auth: a:b' }, STAFF],
  ['a password on one page', { _headers: '\uFEFF/staff/plan\r\n\r\n\tbasic-auth: a:b\r\n' }, ['staff/plan.html']],
  ['a placeholder', { _headers: 'https://a.test/:team/open/*\n  Basic-Auth: a:b' }, ['staff/open/a.html']],
  ['other headers', { _headers: '/staff/*\n  Cache-Control: private\n  # Basic-Auth: a:b' }, []],
  ['a role', { _redirects: '/staff/*  200!  Role=admin,editor' }, STAFF],
  ['a cookie', { _redirects: '/staff/* /staff/:splat 200! Cookie=member\n/staff/* /login 302!' }, STAFF],
  ['a refusal', { _redirects: '/staff/open/* 200!\n/staff/* /no.html 401!' }, ['staff/index.html', 'staff/plan.html']],
  ['redirects and fallbacks', { _redirects: '/staff/* /team/:splat 301!\n/* /login 401\n/* /index.html 200' }, []],
  ['roles on Azure', routes({ route: '/Staff*', allowedRoles: ['authenticated'] }), STAFF],
  ['a folder page on Azure', routes({ route: '/staff', allowedRoles: ['admin'] }), ['staff/index.html']],
  ['endings on Azure', routes({ route: '/staff/*.{pdf,html}', statusCode: 403 }), STAFF],
  ['the first route wins', routes({ route: '/guide.html' }, { route: '/*', allowedRoles: ['admin'] }), STAFF],
  [
    'a comment and a last comma',
    { 'staticwebapp.config.json': '// Staff\n{"routes":[{"route":"/staff/*","statusCode":401},]}' },
    STAFF,
  ],
  ['anonymous', routes({ route: '/*', allowedRoles: ['anonymous', 'admin'] }), []],
  ['a rule for POST', routes({ route: '/*', methods: ['POST'], allowedRoles: ['admin'] }), []],
])("a host's file: %s", expectLocked)

test('a Markdown page and an OpenAPI description can be locked too', () => {
  const { isExcluded } = locksOf({
    'a.md': '# A',
    'b/README.md': '# B',
    'b/c.mdx': '# C',
    'openapi.json': '{}',
    '.htaccess': `<FilesMatch "README|openapi">\n${LOGIN}</FilesMatch>`,
  })
  expect(['/a', '/b/', '/b/c', '/openapi.json', '/openapi/get-a.md'].filter(isExcluded)).toEqual([
    '/b/',
    '/openapi.json',
    '/openapi/get-a.md',
  ])
})

test('one line names the file and what it locks', () => {
  expect(locksOf({ ...HTML, 'staff/.htaccess': LOGIN }).warnings).toEqual([
    'behind a login in .htaccess, and so excluded: /staff/*',
  ])
})

test('a file of locks that cannot be read stops the command', () => {
  expect(() => locksOf({ ...HTML, 'staticwebapp.config.json': '{ "routes": [' })).toThrow(
    /staticwebapp\.config\.json says which pages need a login, but cannot be read/,
  )
})

test('a locked description of any name is excluded, although a public viewer shows it', () => {
  const { isExcluded } = locksOf({ 'api.html': page('API'), 'private/spec.json': '{}', 'private/.htaccess': LOGIN })
  expect(['/api.html', '/private/spec.json'].filter(isExcluded)).toEqual(['/private/spec.json'])
})
