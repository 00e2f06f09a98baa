import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { buildSite } from '../../src/build/index.ts'
import { makeFolder } from '../support/folder.ts'

export const BASE = 'https://docs.example.com'
export const INDEX_FILES = [
  '.agentlane-manifest',
  'llms-full.txt',
  'llms-index/agentlane-index.json',
  'llms-index/agentlane-manifest.txt',
  'llms.txt',
  'sitemap.md',
]

export const page = (title, body = `<p>All about ${title}.</p>`, head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body><nav><a href="/">NAVIGATION</a></nav><main><h1>${title}</h1>${body}</main></body></html>`

export const manyPages = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`part-${at % 7}/page-${at}.html`, page(`Page ${at}`)]))

/** A temporary folder for one test, with ways to build it and to look at it. */
export function site(files = {}) {
  const { path, remove } = makeFolder(files)
  onTestFinished(remove)
  const at = (name) => join(path, name)
  const names = () =>
    readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name).slice(path.length + 1))
      // The stored index's other files are named for their content.
      .filter((name) => !/^llms-index\/[0-9a-f]{20}\./.test(name))
      .sort()
  const read = (name) => readFileSync(at(name), 'utf8')
  return {
    path,
    at,
    names,
    read,
    has: (name) => existsSync(at(name)),
    contents: () => Object.fromEntries(names().map((name) => [name, read(name)])),
    delete: (name) => rmSync(at(name), { recursive: true }),
    write(name, content) {
      mkdirSync(dirname(at(name)), { recursive: true })
      writeFileSync(at(name), content)
    },
    async build(options = {}, plan = {}) {
      const warnings = []
      const report = await buildSite({
        folder: path,
        // The skill's files are named for the site's title. skill.test.ts and command.test.ts cover them.
        options: { skill: false, ...options, site: { baseUrl: BASE, ...options.site } },
        onWarning: (message) => warnings.push(message),
        ...plan,
      })
      return { ...report, warnings }
    },
  }
}
