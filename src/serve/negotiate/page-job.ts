import type { PageSource } from '../../site/page/read.ts'
import type { RenderJob } from '../../site/page/render.ts'
import type { MarkdownSnippet } from '../options/options.ts'
import { type Settings, searchUrlOf } from '../options/settings.ts'

/** Where a page is: the site's public root, the path below it, and '' or a query. */
export interface PageLocation {
  readonly root: string
  readonly path: string
  readonly search?: string
}

type PageInput = Pick<PageSource, 'html' | 'contentType' | 'authored'>

function textOf(option: string, value: unknown): string | undefined {
  if (value === null || value === undefined || typeof value === 'string') return value ?? undefined
  throw new TypeError(`${option}: the function gave ${typeof value}, not a string`)
}

/** Returns a page's authored Markdown, from the `markdown` option or else from the host. */
export async function authoredMarkdown(
  { markdown, host }: Settings,
  path: string,
  request: () => Request,
): Promise<string | undefined> {
  return textOf('markdown', await markdown?.(path, request())) ?? host.authored?.(path)
}

/** The job that renders a page as the settings ask. */
export async function renderJob(settings: Settings, address: PageLocation, content: PageInput): Promise<RenderJob> {
  const { root, path, search = '' } = address
  const { select, remove, comments } = settings
  const snippet = async (option: string, value?: MarkdownSnippet): Promise<string | undefined> =>
    typeof value === 'function' ? textOf(option, await value(path)) : value
  const markdownPath = settings.markdownPathOf(path)
  return {
    url: root + path + search,
    select,
    remove,
    comments,
    ...content,
    indexUrl: settings.indexPointer && !settings.isExcluded('/llms.txt') ? `${root}/llms.txt` : undefined,
    searchUrl: settings.indexPointer ? searchUrlOf(settings, root) : undefined,
    markdownUrl: markdownPath && root + markdownPath + search,
    sectionLinks: settings.sectionLinks,
    preamble: await snippet('preamble', settings.preamble),
    postamble: await snippet('postamble', settings.postamble),
  }
}
