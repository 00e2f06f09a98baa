import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { PageFiles } from '../../../src/adapters/next/page-files.ts'
import { makeFolder } from '../../support/folder.ts'

const FOLDERS = [
  '(home)',
  '(a)/shop/(b)/cart',
  'shop/[item]',
  'shop/[item]/reviews',
  '[lang]/about',
  'docs/[...path]',
  'docs/[one]',
  'wiki/[[...path]]',
  'café?',
  '%5Fshown',
  '_private',
  '@modal/photo',
  'feed/(.)photo',
]
const folder = makeFolder({
  ...Object.fromEntries(FOLDERS.map((name) => [`app/${name}/page.md`, name])),
  'app/(home)/page.tsx': '',
  'app/shop/sale/page.tsx': '',
  'app/shop/feed/route.ts': '',
  'pages/shop/old/index.tsx': '',
  'outside/page.md': 'outside',
})
symlinkSync(join(folder.path, 'outside'), join(folder.path, 'app/linked'))
symlinkSync(join(folder.path, 'outside/page.md'), join(folder.path, 'app/shop/page.md'))
afterAll(folder.remove)
const files = new PageFiles(join(folder.path, 'app'))

test.each([
  ['/', '(home)'],
  ['/shop/cart', '(a)/shop/(b)/cart'],
  ['/shop/cart/', '(a)/shop/(b)/cart'],
  ['/shop/tea', 'shop/[item]'],
  ['/shop/about', 'shop/[item]'],
  ['/shop/cart/reviews', 'shop/[item]/reviews'],
  ['/fr/about', '[lang]/about'],
  ['/docs/a', 'docs/[one]'],
  ['/docs/a/b', 'docs/[...path]'],
  ['/wiki', 'wiki/[[...path]]'],
  ['/wiki/a/b', 'wiki/[[...path]]'],
  ['/caf%C3%A9%3F', 'café?'],
  ['/_shown', '%5Fshown'],
])('%s has the page.md of %s', async (path, name) => {
  expect((await files.read(path))?.body).toBe(name)
})

test.each([
  '/docs',
  '/shop/sale',
  '/shop/feed',
  '/shop/old',
  '/_private',
  '/photo',
  '/feed/photo',
  '/(home)',
  '/linked',
  '/shop',
  '/../outside',
  '/..%2Foutside',
  '/%E0',
])('%s has none', async (path) => {
  expect(await files.read(path)).toBeUndefined()
})

test('only routes without a dynamic segment have a path to list', async () => {
  expect((await files.paths()).sort()).toEqual(['/', '/_shown', '/caf%C3%A9%3F', '/shop/cart'])
})
