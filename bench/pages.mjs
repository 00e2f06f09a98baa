// Real documentation pages for the benchmarks, from Debian's packages. They are unpacked, not installed.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const CACHE = fileURLToPath(new URL('.cache', import.meta.url))

/** Sphinx's indexes are megabytes of links, which one peer needs minutes for. */
const GENERATED_INDEX = /genindex|modindex/

/** Each has another generator: Sphinx, DocBook and AsciiDoc. */
export const SITES = [
  { name: 'python3.11-doc', folder: 'usr/share/doc/python3.11/html' },
  { name: 'postgresql-doc-15', folder: 'usr/share/doc/postgresql-doc-15/html' },
  { name: 'git-doc', folder: 'usr/share/doc/git-doc' },
]

/** The folder of a site's pages, which is downloaded on first use. */
export function siteFolder({ name, folder }) {
  const root = join(CACHE, name)
  if (!existsSync(root)) {
    const partial = `${root}.partial`
    rmSync(partial, { recursive: true, force: true })
    mkdirSync(partial, { recursive: true })
    try {
      execFileSync('apt-get', ['download', name], { cwd: partial, stdio: 'pipe' })
    } catch (cause) {
      throw new Error(`cannot download ${name}: this needs Debian 12, after apt-get update`, { cause })
    }
    const [archive] = readdirSync(partial)
    execFileSync('dpkg', ['-x', archive, '.'], { cwd: partial })
    rmSync(join(partial, archive))
    renameSync(partial, root)
  }
  return join(root, folder)
}

/** Up to `count` pages of a site as `{ url, html }`, evenly spread over its sorted files. */
export function samplePages(site, count) {
  const folder = siteFolder(site)
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.html') && !GENERATED_INDEX.test(file) && existsSync(join(folder, file)))
    .sort()
  const step = Math.max(1, files.length / count)
  return Array.from({ length: Math.min(count, files.length) }, (_, index) => {
    const file = files[Math.floor(index * step)]
    return { url: `https://docs.example/${file}`, html: readFileSync(join(folder, file), 'utf8') }
  })
}
