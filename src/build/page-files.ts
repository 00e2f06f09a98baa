import { realpathSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import type { Folder, FolderPage } from '../node/folder/folder.ts'
import type { Settings } from '../serve/options/settings.ts'
import { decodePath } from '../site/paths.ts'
import type { BuildPlan } from './plan.ts'

/** A page to build. Names are relative to the folder, with forward slashes. */
export interface PageFile {
  /** Its HTML file, or else the same as `markdownName`. */
  readonly name: string
  readonly markdownName: string
  /** `a.md` for `a/index.html`, unless that name belongs to the site map or to another page. */
  readonly shortName?: string
  /** The page's URL path from the site's root, percent-encoded. */
  readonly path: string
  /** Its path in the folder, which differs where a host serves it under another. */
  readonly sourcePath: string
}

/** `a.md` for `a.html`, but `a.html.md` where that name belongs to the site map or to another page. */
function markdownNameOf(name: string, names: ReadonlySet<string>): string {
  const stem = name.replace(/\.html?$/i, '')
  const isTaken = stem === 'sitemap' || (name !== `${stem}.html` && names.has(`${stem}.html`))
  return `${isTaken ? name : stem}.md`
}

/** `taken` is in lower case, since a file system may not tell `A.md` from `a.md`. */
function shortNameOf({ name, path }: FolderPage, taken: ReadonlySet<string>): string | undefined {
  if (path === '/' || !path.endsWith('/')) return undefined
  const shortName = `${name.slice(1, name.lastIndexOf('/'))}.md`
  return taken.has(shortName.toLowerCase()) ? undefined : shortName
}

/**
 * Splits the `listed` paths into the HTML files to build and the other pages. It leaves out excluded HTML, and anything
 * that is in the output folder or reached through a link to a folder.
 */
export async function pageFiles(
  source: Folder,
  listed: readonly string[],
  out: string,
  settings: Settings,
  plan: BuildPlan,
): Promise<{ html: PageFile[]; others: string[] }> {
  // Errors are ignored here, because the caller has already warned of the folders that cannot be read.
  const pages = await source.pages(() => {})
  const names = new Set(pages.map(({ name }) => name.slice(1)))
  const taken = new Set(['sitemap.md', ...[...names].map((name) => markdownNameOf(name, names).toLowerCase())])
  const holdsOutput = out.startsWith(source.root + sep)
  const isSkipped = (name: string): boolean => {
    const location = join(source.root, name)
    // With `latest` linked to `v2`, latest/a.md and v2/a.md are one file.
    return (holdsOutput && location.startsWith(out + sep)) || realpathSync(dirname(location)) !== dirname(location)
  }
  const isListed = new Set(listed)
  const html = pages.flatMap((page) => {
    const name = page.name.slice(1)
    if (!isListed.has(page.path) || settings.isExcluded(page.path) || isSkipped(name)) return []
    const path = plan.servedAt?.(page.path) ?? page.path
    return {
      name,
      markdownName: markdownNameOf(name, names),
      shortName: shortNameOf(page, taken),
      path,
      sourcePath: page.path,
    }
  })
  const htmlPaths = new Set(pages.map(({ path }) => path))
  return { html, others: listed.filter((path) => !htmlPaths.has(path) && !isSkipped(`${decodePath(path)}.md`)) }
}
