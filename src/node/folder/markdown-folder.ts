// A folder whose pages are Markdown files. This module loads the Markdown reader, so it is imported on first use.
import type { MenuLink, Navigation } from '../../site/editor/navigation.ts'
import { decodeMarkdown, splitFrontMatter } from '../../site/page/authored.ts'
import { decodePath } from '../../site/paths.ts'
import { folderOf, isPageFile, MENU_FILE, pagePathsOf } from '../../site/sources/markdown/file-names.ts'
import { isDraft, MarkdownSite, type ReadFile } from '../../site/sources/markdown/markdown-site.ts'
import { type PageAnswer, UnusableContent } from '../../site/sources/source.ts'

/** How Docusaurus, Just the Docs, Hugo and others state a page's place among its siblings. */
const POSITION_FIELDS = ['sidebar_position', 'nav_order', 'weight', 'order']
const collator = new Intl.Collator('en', { numeric: true })

export interface MarkdownPages {
  /** The name of each page's file, by the page's URL path. */
  readonly names: ReadonlyMap<string, string>
  page(name: string): Promise<PageAnswer>
}

/** `names` are the decoded names of the Markdown files, such as `/guide/install.md`. */
export async function openMarkdownPages(
  names: readonly string[],
  read: ReadFile,
  htmlPaths: readonly string[] = [],
): Promise<MarkdownPages> {
  const positions = new Map<string, number>()
  const published: string[] = []
  for (const name of names.filter(isPageFile)) {
    // A file that cannot be read stays in the list, so that the index warns of it.
    const { fields } = splitFrontMatter(decodeMarkdown((await read(name).catch(() => undefined)) ?? new Uint8Array()))
    if (isDraft(fields)) continue
    published.push(name)
    const position = POSITION_FIELDS.map((field) => Number(fields.get(field) || Number.NaN)).find(Number.isFinite)
    if (position !== undefined) positions.set(name, position)
  }
  const paths = pagePathsOf(published, htmlPaths.map(decodePath))
  const site = new MarkdownSite(paths, read)
  const menus = await Promise.all(names.filter((name) => MENU_FILE.test(name)).map((name) => site.menu(name)))
  if (positions.size > 0) menus.push(menuByPosition(paths, positions))
  const filled = menus.filter((menu) => menu.length > 0)
  const navigation: Navigation | undefined = filled.length > 0 ? filled : undefined
  return {
    names: new Map([...paths].map(([name, path]) => [path, name])),
    async page(name) {
      const bytes = await read(name)
      if (!bytes) throw new UnusableContent('it is not a page of the folder')
      return (await site.page(name, bytes, navigation)) ?? { kind: 'none' }
    },
  }
}

/** All pages in the order of a tree. A folder takes the position of its own page. */
function menuByPosition(paths: ReadonlyMap<string, string>, stated: ReadonlyMap<string, number>): MenuLink[] {
  const positions = new Map(stated)
  const isFolderPage = (name: string): boolean => paths.get(name)?.endsWith('/') ?? false
  for (const [name, position] of stated) if (isFolderPage(name)) positions.set(folderOf(name), position)
  const steps = (name: string): string[] =>
    [...(isFolderPage(name) ? folderOf(name) : name).matchAll(/[^/]+\/?/g)].map(({ 0: step, index }) =>
      name.slice(0, index + step.length),
    )
  const compare = (a: readonly string[], b: readonly string[]): number => {
    const at = a.findIndex((step, depth) => step !== b[depth])
    const [left, right] = [a[at], b[at]]
    if (left === undefined || right === undefined) return a.length - b.length
    const last = Number.MAX_SAFE_INTEGER
    return (positions.get(left) ?? last) - (positions.get(right) ?? last) || collator.compare(left, right)
  }
  return [...paths]
    .map(([name, path]) => ({ path, text: name, steps: steps(name) }))
    .sort((a, b) => compare(a.steps, b.steps))
    .map(({ path, text }) => ({ path, text, groups: [] }))
}
