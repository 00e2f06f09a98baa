import { realpathSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import type { Folder, FolderPage } from '../node/folder/folder.ts'
import type { Settings } from '../serve/options/settings.ts'
import type { BuildPlan } from './plan.ts'

/** A page to build. Names are relative to the folder, with forward slashes. */
export interface PageFile {
  readonly name: string
  readonly markdownName: string
  /** `a.md` for `a/index.html`, unless that name belongs to the site map or to another page. */
  readonly shortName?: string
  /** The page's URL path from the site's root, percent-encoded. */
  readonly path: string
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

/** The folder's pages that are not excluded, not in the output folder, and not seen through a link to a folder. */
export async function pageFiles(source: Folder, out: string, settings: Settings, plan: BuildPlan): Promise<PageFile[]> {
  const pages = await source.pages((error) => plan.onWarning((error as Error).message))
  const names = new Set(pages.map(({ name }) => name.slice(1)))
  const taken = new Set(['sitemap.md', ...[...names].map((name) => markdownNameOf(name, names).toLowerCase())])
  const holdsOutput = out.startsWith(source.root + sep)
  return pages.flatMap((page) => {
    const name = page.name.slice(1)
    const location = join(source.root, name)
    if (settings.isExcluded(page.path) || (holdsOutput && location.startsWith(out + sep))) return []
    // With `latest` linked to `v2`, latest/a.md and v2/a.md are one file.
    if (realpathSync(dirname(location)) !== dirname(location)) return []
    const path = plan.servedAt?.(page.path) ?? page.path
    return { name, markdownName: markdownNameOf(name, names), shortName: shortNameOf(page, taken), path }
  })
}
