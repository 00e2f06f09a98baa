// `agentlane/docs`: the two MCP tools as functions, for a CLI's own `docs` command.

import { fileURLToPath } from 'node:url'
import { messageOf } from '../http/failure.ts'
import { FETCH_TOOL } from '../mcp/tools/fetch.ts'
import { SEARCH_TOOL } from '../mcp/tools/search.ts'
import type { ToolSite } from '../mcp/tools/tool.ts'
import type { Progress } from '../node/indexing/store-site.ts'
import { openLocalSite } from '../node/local/local-site.ts'
import { modelProgress } from '../node/model/progress.ts'
import { type Check, checkFields, isString } from '../serve/options/check-options.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'

export interface DocsSearchOptions {
  /** How many results: 5 by default, at most 20. */
  readonly limit?: number
  /** Only pages under this path, such as `/guide/`. */
  readonly path?: string
  /** Only pages in this language, such as `de`. */
  readonly lang?: string
}

/** A passage, a section or a page. */
export interface DocsText {
  /** What `read` takes. Without its `#section`, it names the whole page. */
  readonly id: string
  readonly title: string
  /** For a folder, this starts at the folder's root. */
  readonly url: string
  /** Markdown. */
  readonly text: string
}

export interface DocsResults {
  readonly results: readonly DocsText[]
  /** False when no result seems to answer. */
  readonly answered?: boolean
  /** The words of the query that no result has. */
  readonly unmatched: readonly string[]
  /** Whether vectors took part. It is left out where no model is named. */
  readonly meaning?: boolean
  /** One line for the reader, when the docs lack pages or an answer. */
  readonly note?: string
}

export interface Docs {
  search(words: string, options?: DocsSearchOptions): Promise<DocsResults>
  /** Takes a result's id or a page's path. Rejects when the docs have no such page or section. */
  read(id: string): Promise<DocsText>
}

const SEARCH_OPTIONS: Record<keyof DocsSearchOptions, Check> = {
  limit: ['a whole number', Number.isInteger],
  path: ['a path, such as /guide/', isString],
  lang: ['a language tag, such as de', isString],
}

/**
 * Opens a bundle, or any other source that `agentlane search` takes. The first call indexes it, and the index is
 * cached until the source changes. `options` are those of `agentlane search --config`, such as `site.embedding`.
 *
 * @example
 * const docs = openDocs(new URL('./docs', import.meta.url))
 * const { results } = await docs.search('rotate a key')
 */
export function openDocs(source: string | URL, options: AgentlaneOptions = {}): Docs {
  const showModel = modelProgress()
  const onProgress: Progress = (done, total, stage) => {
    if (stage === 'downloading' || stage === 'embedding') showModel(done, total, stage)
  }
  const { index, ...facts } = openLocalSite(targetOf(source), options, { onError: warn, onProgress })
  const site: ToolSite = {
    ...facts,
    async use(work) {
      await index.update()
      return index.use(work)
    },
    search: (view, query) => view.search(query),
  }
  return {
    async search(words, given = {}) {
      checkFields(given, SEARCH_OPTIONS, 'search: ')
      return (await SEARCH_TOOL.run(site, { ...given, query: words })).value as unknown as DocsResults
    },
    read: async (id) => (await FETCH_TOOL.run(site, { id })).value as unknown as DocsText,
  }
}

function targetOf(source: string | URL): string {
  const text = source instanceof URL ? source.href : source
  if (!isString(text) || text === '') throw new TypeError('openDocs: the source is a folder, a URL or npm:<name>')
  return text.startsWith('file:') ? fileURLToPath(text) : text
}

/** Reports problems as Node warnings, which the calling program can catch or turn off. */
const warn = (error: unknown): void => process.emitWarning(messageOf(error), 'AgentlaneWarning')
