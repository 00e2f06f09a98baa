// Runs the steps of docs/llms-txt.md on one small site, written for each generator.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { expectSnippets } from '../conformance/snippets.ts'
import { ROOT } from '../support/cli.ts'
import { pathWithPackages } from './support/conda.ts'
import { installProject } from './support/project.ts'

const DOC = 'docs/llms-txt.md'
const BASE = 'https://docs.example.com'
const PYTHON = ['mkdocs-material=9.7.6', 'sphinx=9.1.0', 'sphinx-design=0.7.0']

const GENERATORS = [
  { name: 'Docusaurus', out: 'build', more: ['Blog'], optional: ['Archive', 'Tags', 'Version 1.0'] },
  { name: 'VitePress', out: 'docs/.vitepress/dist', config: 'docs/.vitepress/config.js', optional: ['Version 1'] },
  { name: 'Starlight', out: 'dist', config: 'astro.config.mjs' },
  { name: 'Fumadocs', out: 'out', config: 'agentlane.config.mjs', kinds: ['idea', 'error'] },
  { name: 'Nextra', out: 'out' },
  { name: 'MkDocs', out: 'site', python: true, optional: ['Changelog', 'Tags', 'Version 1.0'] },
  { name: 'Sphinx', out: 'site', python: true, title: 'Kiln 2.0 documentation', optional: ['Indexes', 'Version 1.0'] },
]

/** Text that one generator's markup could lose, by the title of its page. */
const KEEPS = {
  VitePress: { 'First firing': 'fire({ cone: 60 }) // [!code error]\n-fire({ cone: 5 })' },
  Fumadocs: { Gauges: 'Degrees to add to each reading.' },
  MkDocs: { Gauges: '| Type K | (icon 1) |\n| Type S | (icon 2) |\n| Type N | Yes |' },
  Sphinx: { Gauges: '`kiln.gauges.read(offset=0)`' },
}

function commandsOf(name) {
  const section = readFileSync(join(ROOT, DOC), 'utf8')
    .split(/^## /m)
    .find((text) => text.startsWith(`${name}\n`))
  return [...section.matchAll(/^```sh\n([^`]*)```/gm)].flatMap(([, lines]) => lines.trim().split('\n'))
}

/** The links of an llms.txt, by the heading that they are under. */
function sectionsOf(text) {
  const links = (list) =>
    [...list.matchAll(/^- \[(.*?)\]\((.*?)\)(?:: (.*))?$/gm)].map(([, title, url, about]) => ({ title, url, about }))
  return Object.fromEntries(
    text
      .split(/^## /m)
      .slice(1)
      .map((list) => [list.split('\n')[0], links(list)]),
  )
}

describe.each(GENERATORS)('$name', (generator) => {
  const { name, out, config, python, title = 'Kiln', more = [], optional = [], kinds = ['tip', 'danger'] } = generator
  const fixture = `test/hosts/generators/${name.toLowerCase()}`
  let project: Awaited<ReturnType<typeof installProject>>
  let sections = {}
  const fileOf = (url) => join(project.path, out, url.replace(BASE, ''))
  const read = (url) => readFileSync(fileOf(url), 'utf8')
  const markdownOf = (page) =>
    read(
      Object.values(sections)
        .flat()
        .find((link) => link.title === page).url,
    )

  beforeAll(async () => {
    project = await installProject(fixture, { env: python ? { PATH: pathWithPackages(...PYTHON) } : {} })
    for (const command of commandsOf(name)) await project.run(['sh', '-c', command])
    sections = sectionsOf(read('/llms.txt'))
  })

  test('the docs show the config that is built', () => {
    expectSnippets(DOC, name, ...(config ? [`${fixture}/${config}`] : []))
  })

  test("llms.txt has the site's name, and the groups and order of its sidebar", () => {
    expect(read('/llms.txt').split('\n').slice(0, 3)).toEqual([
      `# ${title}`,
      '',
      '> Software that fires pottery kilns.',
    ])
    expect(Object.keys(sections)).toEqual(['Pages', 'Getting started', 'Reference', ...more, 'Optional'])
    expect([...sections['Getting started'], ...sections.Reference.slice(-2)]).toMatchObject([
      { title: 'Install', about: expect.stringMatching(/^Kiln runs on any computer with a serial port\./) },
      { title: 'First firing', about: expect.stringMatching(/^A first firing dries/) },
      { title: 'Schedules', about: 'A schedule lists the ramps and holds of one firing.' },
      { title: 'Gauges', about: 'Each gauge reports one temperature a second.' },
    ])
  })

  test('other versions, languages and generated pages are one link each', () => {
    expect(sections.Optional.map((link) => link.title)).toEqual([...optional, 'German (de)'])
    expect(sections.Optional.at(-1).url).toMatch(`${BASE}/de`)
    expect(read('/sitemap.md')).toContain('[Installieren]')
    expect(read('/sitemap.md')).not.toMatch(/404|not.found|\/search/i)
  })

  test('every link leads to a file', () => {
    const urls = [...(read('/llms.txt') + read('/sitemap.md')).matchAll(/\]\((.*?)\)/g)].map(([, url]) => url)
    expect(urls.length).toBeGreaterThan(10)
    expect(urls.filter((url) => !url.startsWith(BASE) || !url.endsWith('.md') || !existsSync(fileOf(url)))).toEqual([])
  })

  test('a page keeps each tab, and its admonitions with their kinds', () => {
    const markdown = markdownOf('Install')
    expect(markdown).toMatch(/npm install kiln.*pnpm add kiln/s)
    expect(markdown).toMatch(new RegExp(`${kinds[0]}.*Label each cable.*${kinds[1]}.*Unplug the kiln`, 'is'))
    expect(markdown).not.toContain('Gauges')
    expect(markdownOf('Schedules')).toMatch(/\| 6 +\| 1222 +\|/)
    for (const [page, text] of Object.entries(KEEPS[name] ?? {})) expect(markdownOf(page)).toContain(text)
  })

  if (name === 'Fumadocs') {
    test('converted from HTML, a type table says what it lacks', async () => {
      const markdown = await project.run(['agentlane', 'convert', 'out/en/docs/api/gauges.html'])
      expect(markdown).toMatch(/offset.*Not in the page’s HTML/s)
    })
  }

  test('llms-full.txt is in reading order', () => {
    expect(read('/llms-full.txt')).toMatch(
      /# Install\n.*# First firing\n.*# Schedules\n.*# Gauges\n.*# Installieren\n/s,
    )
  })
})
