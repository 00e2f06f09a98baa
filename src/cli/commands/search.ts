import { messageOf } from '../../http/failure.ts'
import type { LocalSite } from '../../node/local/local-site.ts'
import { printable } from '../../node/terminal.ts'
import { searchMarkdown, searchResults } from '../../site/formats/search-results.ts'
import type { Found } from '../../site/search-answer.ts'
import { DEFAULT_RESULTS, MAX_RESULTS, readQuery } from '../../site/search-query.ts'
import { searchSites } from '../../site/several-sites.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { openSites } from '../local-sites.ts'
import { ProgressBar } from '../progress.ts'
import { LOCAL_SITE_FLAGS } from '../site-flags.ts'

const FLAGS = {
  limit: { value: 'number', help: `how many results, up to ${MAX_RESULTS} (default: ${DEFAULT_RESULTS})` },
  path: { value: 'path', help: 'only pages under this path' },
  lang: { value: 'language', help: 'only pages in this language' },
  also: { value: 'source', multiple: true, help: 'another site to search, with its results ranked among the others' },
  json: { help: 'print JSON' },
  ...LOCAL_SITE_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: 'Search a site, and print the passages that answer.',
  argument: 'folder, URL or stored index',
  words: 'words',
  flags: FLAGS,
  examples: [
    'agentlane search https://docs.example.com how do I rotate a key',
    'agentlane search ./dist os.path.join --limit 3 --json',
    'agentlane search ./dist/llms-index -- --force-with-lease',
  ],

  async run(target, flags, words) {
    const asked = { q: words.join(' '), limit: flags.limit, path: flags.path, lang: flags.lang }
    // Parse the query first, so that a mistake in it is reported before the site is read.
    const { limit = DEFAULT_RESULTS } = readQuery(asked)
    const progress = new ProgressBar(process.stderr)
    const sites = await openSites([target, ...(flags.also ?? [])], flags, (name) => ({
      onError: (error) => progress.warn(flags.also ? `${name}: ${messageOf(error)}` : messageOf(error)),
      onProgress: indexProgress(progress),
    }))
    const search = async (site: LocalSite): Promise<Found> => {
      await site.index.update(flags.refresh).finally(() => progress.clear())
      return site.index.use(async (view) => {
        const rootPath = site.rootPath ?? view.store.rootPath
        const found = await view.search(readQuery(asked, rootPath))
        return {
          ...found,
          passages: found.passages.map((each) => ({ ...each, link: site.origin + rootPath + each.link })),
        }
      })
    }
    const searches = new Map([...sites].map(([name, site]) => [name, () => search(site)]))
    const several = flags.also && (await searchSites(searches, limit))
    const found = several ?? (await search([...sites.values()][0] as LocalSite))
    const note = several?.notes.join(' ') || undefined
    const { results, ...rest } = searchResults(found, '')
    const json = { ...rest, note, results: results.map((each, at) => ({ ...each, site: several?.passages[at]?.site })) }
    const text = flags.json ? `${JSON.stringify(json)}\n` : searchMarkdown(found, '', { hasLlmsTxt: false, note })
    process.stdout.write(text.replace(/\r\n/g, '\n').replace(/[^\t\n]+/g, printable))
    return 0
  },
}
