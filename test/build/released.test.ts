import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { site } from './site.ts'

// The fixture is as `agentlane build --announce` of commit e099093 left it. Do not rebuild it.
const RELEASED = new URL('./fixtures/built-by-0.1.0', import.meta.url)

test('a folder that 0.1.0 built ends up as a first build would make it', async () => {
  const folder = site()
  cpSync(RELEASED, folder.path, { recursive: true })
  folder.delete('old/index.html')
  folder.write('guide/index.html', folder.read('guide/index.html').replace('All about', 'More about'))
  const own = ['index.html', 'guide/index.html', 'notes/index.html', 'notes/index.md']
  const fresh = site(Object.fromEntries(own.map((name) => [name, folder.read(name)])))
  // Since that release, an announcement also links to the index.
  const indexLink = '<link data-agentlane-announce="" rel="describedby" href="/llms.txt"/>'
  const before = Object.fromEntries(own.map((name) => [name, fresh.read(name).replace('<small', `${indexLink}$&`)]))

  const { kept, warnings } = await folder.build({ announce: true })
  await fresh.build({ announce: true })
  expect({ kept, warnings }).toEqual({ kept: [], warnings: [] })
  expect(folder.contents()).toEqual({ ...fresh.contents(), ...before })
  expect(folder.read('guide.md')).toContain('More about')
  expect(folder.has('old')).toBe(false)
})
