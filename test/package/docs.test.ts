import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { headingsOf } from '../../src/search/outline.ts'
import { ROOT, serveCli } from '../support/cli.ts'
import { send } from '../support/http.ts'

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  ...readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]
const read = (page) => readFileSync(join(ROOT, page), 'utf8')

/** A page's links into the repository, outside code. */
const linksOf = (page) =>
  Array.from(
    read(page)
      .replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, '')
      .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g),
    ([, path, slug]) => ({
      target: path ? join(page, '..', path) : page,
      slug,
    }),
  )

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const isBroken = ({ target, slug }) =>
    !existsSync(join(ROOT, target)) || (slug && !headingsOf(read(target)).some((heading) => heading.slug === slug))
  expect(linksOf(page).filter(isBroken)).toEqual([])
})

test('the README links to every page of the manual', () => {
  expect(linksOf('README.md').map(({ target }) => target)).toEqual(expect.arrayContaining(PAGES.slice(1)))
})

test("the README's search gives the answer that it shows", async () => {
  const [, path, answer] = read('README.md').match(/^\$ curl 'localhost:3000(.*)'\n([\s\S]*?)^```$/m)
  const { url, close } = await serveCli('examples/site')
  onTestFinished(close)
  expect((await send(url, path, { host: 'localhost:3000' })).text).toBe(answer)
})
