// The two tools over several sites. An id starts with its site's name, as in `docs.example.com:/install`.
import { webUrl } from '../../http/url.ts'
import { placeOf } from '../../site/formats/search-results.ts'
import { shownResults } from '../../site/search-answer.ts'
import { DEFAULT_RESULTS } from '../../site/search-query.ts'
import { type SearchSite, searchSites } from '../../site/several-sites.ts'
import { FETCH_TOOL } from './fetch.ts'
import { idOf } from './part-id.ts'
import { SEARCH_TOOL, searchQueryOf, searchValue } from './search.ts'
import { rootPathIn, type Tool, ToolError, type ToolSite, textArgument } from './tool.ts'

const TEXT = { type: 'string' }

/** `sites` has each site by its short name. */
export function toolsOver(sites: ReadonlyMap<string, ToolSite>): Tool[] {
  const names = [...sites.keys()]
  const all = `these sites: ${names.join(', ')}`
  const search: Tool = {
    ...SEARCH_TOOL,
    title: 'Search the sites',
    describe: () => SEARCH_TOOL.describe(all),
    input: {
      ...SEARCH_TOOL.input,
      properties: {
        ...SEARCH_TOOL.input.properties,
        site: { ...TEXT, description: `Only one site: ${names.join(', ')}` },
      },
    },
    async run(_, given) {
      const { limit = DEFAULT_RESULTS } = searchQueryOf(given, '')
      const wanted = textArgument(given, 'site')?.trim()
      const chosen = (wanted ? [siteNamed(wanted, names)] : names).map((name): [string, SearchSite] => [
        name,
        () => searchOne(name, sites.get(name) as ToolSite, given),
      ])
      const found = await searchSites(new Map(chosen), limit)
      const results = shownResults(found).map((each, at) => ({
        id: idOf({ target: each.path, section: each.section }),
        title: placeOf(each),
        url: each.link,
        text: each.text,
        site: found.passages[at]?.site,
      }))
      const value = searchValue(found, results)
      const note = found.notes.length > 0 && { note: found.notes.join(' ') }
      return { value: { ...value, ...note }, outcome: { format: 'other', status: 200 } }
    },
  }
  const fetch: Tool = {
    ...FETCH_TOOL,
    describe: () => FETCH_TOOL.describe(all),
    async run(_, given) {
      const id = textArgument(given, 'id')?.trim() ?? ''
      const named = names.find((name) => id.startsWith(`${name}:/`))
      const name = named ?? siteOfUrl(id, sites)
      if (!name) {
        const advice = `Give a search result's id, a URL of one of the sites, or a site and a path, as in ${names[0]}:/.`
        throw new ToolError(advice, { status: 400 })
      }
      const site = sites.get(name) as ToolSite
      return FETCH_TOOL.run({ ...site, idPrefix: `${name}:` }, { id: named ? id.slice(named.length + 1) : id })
    },
  }
  return [search, fetch]
}

/** One site's results, each with its id as its path and its URL as its link. */
function searchOne(name: string, site: ToolSite, given: Record<string, unknown>): ReturnType<SearchSite> {
  return site.use(async (view) => {
    const rootPath = rootPathIn(site, view)
    const found = await site.search(view, searchQueryOf(given, rootPath))
    const passages = found.passages.map((each) => ({
      ...each,
      path: `${name}:${rootPath}${each.path}`,
      link: site.origin + rootPath + each.link,
    }))
    return { ...found, passages }
  })
}

/** A part of a site's name is enough, if it matches only one site. */
function siteNamed(wanted: string, names: readonly string[]): string {
  const key = wanted.toLowerCase().replace(/^https?:\/\/|\/$/g, '')
  const like = names.filter((name) => name.toLowerCase().includes(key))
  const name = like.find((each) => each.length === key.length) ?? (like.length === 1 ? like[0] : undefined)
  if (name) return name
  throw new ToolError(`site is one of ${names.join(', ')}. Leave it out to search them all.`, { status: 400 })
}

/** Of two sites on one host, the one whose root is nearest to the URL. */
function siteOfUrl(id: string, sites: ReadonlyMap<string, ToolSite>): string | undefined {
  const url = webUrl(id)
  const holders = [...sites].filter(
    ([, { hosts, rootPath = '' }]) => url && hosts.includes(url.host) && `${url.pathname}/`.startsWith(`${rootPath}/`),
  )
  return holders.sort(([, a], [, b]) => (b.rootPath?.length ?? 0) - (a.rootPath?.length ?? 0))[0]?.[0]
}
