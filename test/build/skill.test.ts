import { symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createMcp } from '../../src/mcp/index.ts'
import { page, site } from './site.ts'

const FILES = { 'index.html': page('Kiln'), 'guide/lid.html': page('Lid'), 'about/index.html': page('About') }
const SKILL = { skill: true }
const skillFilesOf = (folder) => folder.names().filter((name) => name.startsWith('.well-known/'))
const skillNamed = (name) =>
  ['agent-skills', 'skills'].flatMap((each) =>
    ['index.json', `${name}/SKILL.md`].map((file) => `.well-known/${each}/${file}`),
  )

test('a build writes the skill, follows a new title, and takes the skill out again', async () => {
  const folder = site(FILES)
  await folder.build(SKILL)
  expect(skillFilesOf(folder)).toEqual(skillNamed('kiln'))
  folder.write('index.html', page('Oven'))
  await folder.build(SKILL)
  expect(skillFilesOf(folder)).toEqual(skillNamed('oven'))
  await folder.build({ skill: false })
  expect(folder.has('.well-known')).toBe(false)
})

test('files alone name no search and no MCP server', async () => {
  const folder = site(FILES)
  await folder.build({ ...SKILL, mcp: createMcp() })
  for (const name of ['llms.txt', '.well-known/skills/kiln/SKILL.md'])
    expect(folder.read(name)).not.toMatch(/MCP|search\?/)
})

test("a site's own skills win, also when they come later", async () => {
  const folder = site(FILES)
  await folder.build(SKILL)
  folder.write('.well-known/skills/index.json', '{"skills":[]}')
  expect((await folder.build(SKILL)).kept).toEqual(['.well-known/skills/index.json'])
  expect(skillFilesOf(folder)).toEqual(['.well-known/skills/index.json'])
})

test('each folder with pages gets an llms.txt, unless it has its own or is a link', async () => {
  const folder = site({ ...FILES, 'shop/mugs.html': page('Mugs'), 'shop/llms.txt': 'Mine.' })
  symlinkSync('guide', folder.at('latest'))
  expect((await folder.build(SKILL)).kept).toEqual(['shop/llms.txt'])
  expect(folder.read('guide/llms.txt').match(/^- .*/gm)).toEqual([expect.stringContaining('/guide/lid.md)')])
  expect([folder.has('about/llms.txt'), folder.read('shop/llms.txt')]).toEqual([false, 'Mine.'])
})
