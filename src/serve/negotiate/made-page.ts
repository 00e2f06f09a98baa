// Serves pages that are generated from another file, such as an API's operations. The site has a 404 or an empty shell
// at such a page's path, so the text comes from the index.
import { Failure } from '../../http/failure.ts'
import { frontMatter } from '../../markdown/front-matter.ts'
import { UNKNOWN_ORIGIN, withOrigin } from '../../site/page/page-text.ts'
import type { Rendered, RenderJob } from '../../site/page/render.ts'
import { pageCandidates } from '../../site/paths.ts'
import { overviewPathOf } from '../../site/sources/openapi/api-finder.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Exchange } from '../exchange.ts'
import { isMarkdownUrl } from '../identify/decision.ts'
import { renderJob } from './page-job.ts'

type MadePage = { readonly path: string } & Pick<RenderJob, 'authored' | 'anchors'>

/** The usual paths of frameworks' OpenAPI descriptions. */
const API_PATH = /\/(?:openapi|swagger|api-?docs)(?:\/|\.md$)/i

/** The Markdown of the requested page, if it is such a page and this visitor may read it. */
export async function renderMadePage(exchange: Exchange, isViewer = false): Promise<Rendered | undefined> {
  const { settings, decision, url, root, conversions } = exchange
  const { path } = decision
  const asked = isMarkdownUrl(decision) ? path : `${path.endsWith('/') ? `${path}index` : path}.md`
  const paths = pageCandidates(asked).filter((each) => !settings.isExcluded(each))
  const page = (await fromFolder(exchange, paths)) ?? (await fromIndex(exchange, paths, isViewer))
  if (!page) return undefined
  const job = await renderJob(settings, { root, path: page.path }, { authored: page.authored })
  const section = decision.signal === 'md-suffix' ? (url.searchParams.get('section') ?? undefined) : undefined
  return conversions.render({ ...job, anchors: page.anchors, section })
}

/** A folder's Markdown page is read from its file, so it is current and need not be listed. */
async function fromFolder({ settings, root }: Exchange, paths: readonly string[]): Promise<MadePage | undefined> {
  for (const path of paths) {
    const answer = await settings.host.source?.page(path).catch(() => undefined)
    if (answer?.kind === 'markdown') return { path, authored: answer.markdown.replaceAll(UNKNOWN_ORIGIN, () => root) }
  }
  return undefined
}

async function fromIndex(
  exchange: Exchange,
  paths: readonly string[],
  isViewer: boolean,
): Promise<MadePage | undefined> {
  const { settings, decision, root, indexes } = exchange
  const find = async (view: IndexView): Promise<MadePage | undefined> => {
    for (const path of paths) {
      // The store is checked first, because `view.page` also asks the site whether this visitor may read the page.
      const page = (await view.store.page(path))?.madeFrom && (await view.page(path))
      if (!page) continue
      const { markdown, anchors } = withOrigin(page.text, new URL(root).origin)
      return { path, authored: `${frontMatter({ title: page.title }).trimEnd()}\n${markdown}`, anchors }
    }
    return undefined
  }
  // Most missing paths are plain 404s, which must not wait long for the first index to be built.
  const isNamed = [settings.site?.openapi ?? []].flat().some((each) => decision.path.startsWith(overviewPathOf(each)))
  const need = isViewer || isNamed || API_PATH.test(decision.path) ? 'answer' : 'suggestions'
  return indexes.use(exchange, find, need).catch((error: unknown) => {
    if (!(error instanceof Failure)) settings.onError(error)
    return undefined
  })
}
