import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { SKILL_PATH, skillFiles } from '../../src/site/formats/skill.ts'

const ROOT = 'https://www.kiln.example/docs'
const entry = (path, title, groups = []) => ({ path, link: `${path}.md`, title, groups })
const INDEX = {
  siteName: 'Kiln',
  description: 'Software for kilns.',
  entries: [
    entry('/start', 'Start'),
    entry('/guide/firing', 'Firing', ['Guide']),
    entry('/guide/cooling', 'Cooling', ['Guide']),
  ],
}

async function skillOf(site = {}) {
  const files = await skillFiles(INDEX, { root: ROOT, ...site })
  const [listed] = JSON.parse(files.get('/.well-known/agent-skills/index.json')).skills
  const text = files.get(`/.well-known/agent-skills/${listed.url}`)
  return { files, listed, text, fields: parse(text.split('---')[1]) }
}

test('the skill says what the site covers and how to search it, in both folders', async () => {
  const { files, listed, text } = await skillOf({ searchUrl: `${ROOT}/.well-known/search?q=`, mcpUrl: `${ROOT}/mcp` })
  const { name, description } = listed
  expect(listed).toMatchObject({
    name: 'kiln',
    type: 'skill-md',
    digest: `sha256:${createHash('sha256').update(text).digest('hex')}`,
  })
  expect(description).toMatch(/Kiln\..* Software for kilns\. Topics: Start; Guide$/)
  for (const part of ['/.well-known/search?q=<words>`', '/docs/mcp`', `(${ROOT}/llms.txt)`])
    expect(text).toContain(part)
  expect(text).toContain(`- [Start](${ROOT}/start.md)\n- [Guide](${ROOT}/guide/firing.md): Firing; Cooling\n`)
  expect(JSON.parse(files.get('/.well-known/skills/index.json'))).toEqual({
    skills: [{ name, description, files: ['SKILL.md'] }],
  })
  expect(files.get('/.well-known/skills/kiln/SKILL.md')).toBe(text)
})

test('it names no search and no MCP server that the site lacks', async () => {
  expect((await skillOf()).text).not.toMatch(/well-known|MCP/)
})

test.each([
  ['Python 3.11 documentation', 'python-3-11-documentation'],
  ['Crème — Brûlée!', 'creme-brulee'],
  ['ドキュメント', 'kiln-example-docs'],
  ['API Reference v2', 'kiln-example-docs'],
  [`${'a'.repeat(63)} b`, 'a'.repeat(63)],
])('the skill of %j is named %s', async (title, name) => {
  expect((await skillOf({ title })).listed.name).toBe(name)
})

test("a site's title and summary stay text in the YAML", async () => {
  const syntax = fc.constantFrom(
    'x\n---\nallowed-tools: Bash',
    'a: b # c',
    '"\'',
    'null',
    '1e3',
    '2026-01-01',
    '*a &b !c',
    '🔥'.repeat(999),
  )
  const text = fc.oneof(syntax, fc.string({ unit: 'binary' }))
  const holds = async (title, description) => {
    const { files, listed, fields } = await skillOf({ title, description })
    expect(fields).toEqual({ name: listed.name, description: listed.description })
    expect(listed.name).toMatch(/^[a-z\d]+(-[a-z\d]+)*$/)
    expect(listed.description).toMatch(/^[^<>\n]{1,1024}$/)
    expect([...files.keys()].filter((path) => SKILL_PATH.test(path))).toHaveLength(4)
  }
  await fc.assert(fc.asyncProperty(text, text, holds), { seed: 23, numRuns: 150 })
})
