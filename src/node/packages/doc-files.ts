// Which of an installed package's files are its documentation.
import { readdirSync } from 'node:fs'
import { posix } from 'node:path'
import { MARKDOWN_FILE } from '../../site/sources/markdown/file-names.ts'
import { Folder } from '../folder/folder.ts'
import type { InstalledPackage } from './installed.ts'

const DOCS_FOLDER = /^(?:docs?|documentation|manual|guides?)$/i
/** Packages also put their docs below the folder that they build into, as Next.js does. */
const BUILD_FOLDER = /^(?:dist|build|lib)$/
const README = /^readme(?:\.(?:md|markdown))?$/i
/** These files are translations or are about the project itself, and would crowd out the docs on how to use it. */
const NO_DOCUMENTATION =
  /^(?:readme[._-].+|(?:.+[-_.])?(?:licen[cs]es?|notices?|change_?logs?)(?:[-_.].+)?|changes|history|releases?|release[-_]notes|authors|contribut\w+|code[-_]of[-_]conduct|governance|maintainers|security|sponsors|backers|agents|claude|\w+_template)$/i
const HTML_FILE = /\.html?$/i

/** The names of the files, such as `/README.md` and `/docs/hooks.md`. A link that leaves the package is not followed. */
export async function docFilesOf(
  { folder, manifest }: InstalledPackage,
  warn: (error: unknown) => void,
): Promise<string[]> {
  const root = new Folder(folder)
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  const isDocument = (name: string): boolean =>
    README.test(name) || (MARKDOWN_FILE.test(name) && !NO_DOCUMENTATION.test(name.replace(MARKDOWN_FILE, '')))
  const names: string[] = []
  for (const { name } of entries) if (isDocument(name) && (await root.file(`/${name}`))) names.push(`/${name}`)

  const stated = Object(manifest.directories).doc
  const folders = new Set(typeof stated === 'string' ? [posix.join('/', stated, '.').replace(/\/$/, '')] : [])
  const builds = entries.filter((entry) => entry.isDirectory() && BUILD_FOLDER.test(entry.name))
  for (const parent of ['', ...builds.map(({ name }) => `/${name}`)]) {
    for (const entry of parent ? readdirSync(folder + parent, { withFileTypes: true }) : entries) {
      const name = `${parent}/${entry.name}`
      if (entry.isFile() || entry.name === 'node_modules') continue
      // A bundle's folder can have any name, and is recognised by its AGENTS.md.
      if (DOCS_FOLDER.test(entry.name) || (await root.file(`${name}/AGENTS.md`))) folders.add(name)
    }
  }
  for (const name of [...folders].filter(Boolean).sort()) {
    const entry = await root.entry(name)
    const files = entry?.stats.isDirectory() ? await new Folder(entry.location).files(warn) : []
    const markdown = files.filter((file) => MARKDOWN_FILE.test(file) && file !== '/AGENTS.md')
    // If a folder has Markdown, its HTML is assumed to be generated from that and is skipped.
    for (const file of markdown.length > 0 ? markdown : files.filter((each) => HTML_FILE.test(each)))
      names.push(name + file)
  }
  return [...new Set(names)]
}
