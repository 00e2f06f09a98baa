// robots.txt matches paths by prefix, so a rule that covers a page need not cover the files that a build makes from it.
import { decodeHtml } from '../markdown/decode.ts'
import { encodePath } from '../site/paths.ts'
import { isAllowed, parseRobots, type RobotsGroup } from '../site/robots/robots-txt.ts'
import { ownFile } from './own-file.ts'
import type { PageFile } from './page-files.ts'
import type { Build } from './plan.ts'

type Folders = Pick<Build, 'source' | 'output'>

/** Reads the site's own robots.txt. Under a `rootPath`, its rules apply both with and without that prefix. */
export async function readRobotsCheck(folders: Folders, rootPath: string): Promise<Build['escapesRobots']> {
  const bytes = await ownFile(folders, 'robots.txt')
  const { groups, lenientGroups } = parseRobots(bytes ? decodeHtml(bytes) : '')
  const allGroups = [...groups, ...lenientGroups]
  const allows = (group: RobotsGroup, path: string): boolean =>
    isAllowed([group], path) && (!rootPath || isAllowed([group], rootPath + path))
  return (path, name) => allGroups.some((group) => !allows(group, path) && allows(group, encodePath(`/${name}`)))
}

/**
 * Names a page's Markdown `a.html.md` where `Disallow: /a.html` would not cover `a.md`. The usual name stays if the owner
 * has a file of that name, or if the rules cover neither.
 */
export async function withDisallowedNames(
  files: readonly PageFile[],
  { source, output }: Folders,
  escapesRobots: Build['escapesRobots'],
): Promise<PageFile[]> {
  const taken = new Set(files.map(({ markdownName }) => markdownName.toLowerCase()))
  const rename = async (file: PageFile): Promise<PageFile> => {
    const { name, path, markdownName } = file
    const longName = `${name}.md`
    if (name === markdownName || taken.has(longName.toLowerCase())) return file
    if (!escapesRobots(path, markdownName) || escapesRobots(path, longName)) return file
    const isOwners = output.isOwners(markdownName) || (output.isSeparate && (await source.file(`/${markdownName}`)))
    return isOwners ? file : { ...file, markdownName: longName }
  }
  return Promise.all(files.map(rename))
}
