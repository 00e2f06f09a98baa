import { realpathSync, type Stats, statSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { decodeMarkdown } from '../../site/page/authored.ts'
import { encodePath } from '../../site/paths.ts'

export interface SiteFile {
  /** The path from the folder, decoded, such as `/guide/index.html`. */
  readonly name: string
  /** Where it really is, with links resolved. */
  readonly location: string
  readonly stats: Stats
}

export interface FolderPage {
  /** The page's URL path, percent-encoded: `/guide/` for `/guide/index.html`. */
  readonly path: string
  readonly name: string
}

const INDEX_FILES = ['index.html', 'index.htm']
const NOT_FOUND_PAGES = ['/404.html', '/404/index.html']
const PAGE = /\.html?$/i

/** RFC 8615 gives /.well-known/ to public metadata; any other dotted name is private. */
const isPublic = (segment: string): boolean => !segment.startsWith('.') || segment === '.well-known'

/** A static site on disk. Nothing outside it and no dotfile can be reached, through links or encoded paths. */
export class Folder {
  readonly root: string

  constructor(path: string) {
    try {
      this.root = realpathSync.native(path)
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      throw new Error(
        `${path}: ${code === 'ENOENT' || code === 'ENOTDIR' ? 'no such folder' : `cannot be read (${code})`}`,
      )
    }
    if (!statSync(this.root).isDirectory()) throw new Error(`${path} is a file, not a folder`)
  }

  /** The file or folder of that decoded name. Throws only when the disk fails or refuses. */
  async entry(name: string): Promise<SiteFile | undefined> {
    if (!name.split('/').every(isPublic) || /[\0\\]/.test(name)) return undefined
    try {
      // On the calling thread these take microseconds; in the pool they would wait behind hashing and compression.
      const stats = statSync(join(this.root, name), { throwIfNoEntry: false })
      if (!stats) return undefined
      const location = realpathSync.native(join(this.root, name))
      const prefix = this.root.endsWith(sep) ? this.root : this.root + sep
      const inside = (location + sep).startsWith(prefix) && location.slice(prefix.length).split(sep).every(isPublic)
      return inside ? { name, location, stats } : undefined
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? ''))
        return undefined
      throw error
    }
  }

  async file(name: string): Promise<SiteFile | undefined> {
    const entry = await this.entry(name)
    return entry?.stats.isFile() ? entry : undefined
  }

  /** The file that answers a URL path: itself, `a.html` for `/a`, or a folder's index file for `/a/`. */
  async resolve(path: string): Promise<SiteFile | undefined> {
    const name = decodeName(path)
    if (name === undefined) return undefined
    for (const candidate of name.endsWith('/') ? INDEX_FILES.map((index) => name + index) : [name, `${name}.html`]) {
      const file = await this.file(candidate)
      if (file) return file
    }
    return undefined
  }

  /** The text of `a.md`, where the page at a URL path is `a.html`. */
  async authored(path: string): Promise<string | undefined> {
    const page = await this.resolve(path)
    const file = page && PAGE.test(page.name) ? await this.file(page.name.replace(PAGE, '.md')) : undefined
    return file && decodeMarkdown(await readFile(file.location))
  }

  /** Every HTML page but the 404, shallowest first. */
  async pages(warn: (error: unknown) => void): Promise<FolderPage[]> {
    return htmlPagesOf(await this.files(warn))
  }

  /**
   * The names of all files outside `node_modules`, shallowest first. An unreadable folder is skipped with a warning.
   */
  async files(warn: (error: unknown) => void): Promise<string[]> {
    const names: string[] = []
    // Each folder has the real locations of those above it, so that a link back up is not followed for ever.
    const folders = [{ name: '/', trail: [this.root] }]
    for (const { name: folder, trail } of folders) {
      const here = trail.at(-1) as string
      const entries = (await readdir(here, { withFileTypes: true }).catch(warn)) ?? []
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (!isPublic(entry.name) || entry.name.includes('\\') || entry.name === 'node_modules') continue
        const name = folder + entry.name
        const linked = entry.isSymbolicLink() ? await this.entry(name).catch(warn) : undefined
        const kind = linked?.stats ?? entry
        const location = linked?.location ?? join(here, entry.name)
        if (kind.isDirectory() && !trail.includes(location))
          folders.push({ name: `${name}/`, trail: [...trail, location] })
        else if (kind.isFile()) names.push(name)
      }
    }
    return names
  }
}

/** The HTML pages among a folder's files. */
export function htmlPagesOf(names: readonly string[]): FolderPage[] {
  const pages = new Set(names.filter((name) => PAGE.test(name) && !NOT_FOUND_PAGES.includes(name)))
  return [...pages].map((name) => {
    const folder = name.slice(0, name.lastIndexOf('/') + 1)
    const index = INDEX_FILES.map((file) => folder + file).find((file) => pages.has(file))
    return { name, path: encodePath(name === index ? folder : name) }
  })
}

/** An encoded slash is part of a name, and no file has such a name. */
function decodeName(path: string): string | undefined {
  try {
    return /%2f|\/\//i.test(path) ? undefined : decodeURIComponent(path)
  } catch {
    return undefined
  }
}
