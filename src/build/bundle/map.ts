// AGENTS.md, the map of a bundle. An agent keeps it in its context, so it is small for a site of any size.
import { escapeInline } from '../../markdown/escape.ts'
import { groupBy } from '../../site/group-by.ts'
import { type Entry, titleOf } from '../../site/store/entry.ts'
import { clip, figure, markdownLink } from '../../site/text.ts'
import { folderLines } from './map-folders.ts'

const MAX_MAP_BYTES = 8192

export interface BundledPage extends Entry {
  /** The page's file, from the bundle's folder. */
  readonly file: string
}

export interface BundleFacts {
  readonly title: string
  readonly summary?: string
  /** The site's public URL, where it is known. */
  readonly root?: string
  readonly isComplete: boolean
}

/** Lists every page if they fit, with as much of its description as fits. Otherwise it names the folders. */
export function bundleMapOf(pages: readonly BundledPage[], facts: BundleFacts): string {
  const head = headOf(pages.length, facts)
  for (const descriptionLength of [160, 80, 0]) {
    const text = head + pageLists(pages, descriptionLength)
    if (Buffer.byteLength(text) <= MAX_MAP_BYTES) return text
  }
  const intro = `${head}## Folders\n\nEach line names a folder, then what is in it. Add \`.md\` to a page's name.\n\n`
  return intro + folderLines(pages, MAX_MAP_BYTES - Buffer.byteLength(intro))
}

function headOf(count: number, { title, summary, root, isComplete }: BundleFacts): string {
  const paragraphs = [
    `# ${escapeInline(clip(title, 120))}`,
    summary && `> ${escapeInline(clip(summary, 300))}`,
    `This folder holds the documentation as Markdown, in ${figure(count)} ${count === 1 ? 'file' : 'files'}. ` +
      'Prefer it to what you remember, which may be of another version. Paths start at this file. ' +
      'To find a passage, use grep or `npx agentlane search <this folder> <words>`.',
    root && `The same pages are online at ${escapeInline(clip(root, 200))}.`,
    !isComplete && 'Some pages of the site are missing here.',
  ]
  return `${paragraphs.filter(Boolean).join('\n\n')}\n\n`
}

function pageLists(pages: readonly BundledPage[], descriptionLength: number): string {
  const item = (page: BundledPage): string => {
    const description = descriptionLength > 0 ? clip(page.description ?? '', descriptionLength) : ''
    return `- ${markdownLink(titleOf(page), page.file)}${description && `: ${escapeInline(description)}`}\n`
  }
  const sections = groupBy(pages, ({ optional, groups }) => optional ?? groups?.[0] ?? 'Pages')
  return [...sections].map(([name, members]) => `## ${escapeInline(name)}\n\n${members.map(item).join('')}`).join('\n')
}
