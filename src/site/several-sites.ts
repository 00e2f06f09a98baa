// One search over several sites, each of which keeps its own index.
import { messageOf } from '../http/failure.ts'
import type { Found, SearchResult } from './search-answer.ts'

/** What one site gives. Its links are as they are shown, with the site's address. */
export type SearchSite = () => Promise<Found>

export interface FoundOnSites extends Found {
  /** The first heading of each is its site's name. */
  readonly passages: readonly (SearchResult & { readonly site: string })[]
  /** One sentence for each site that could not be searched. */
  readonly notes: readonly string[]
}

/** Ranks the results of all sites together. It throws only if no site can be searched. */
export async function searchSites(sites: ReadonlyMap<string, SearchSite>, limit: number): Promise<FoundOnSites> {
  const names = [...sites.keys()]
  const outcomes = await Promise.allSettled([...sites.values()].map((search) => search()))
  const searched = outcomes.flatMap((each, at) =>
    each.status === 'fulfilled' ? { site: names[at] as string, ...each.value } : [],
  )
  const failed = outcomes.flatMap((each, at) =>
    each.status === 'rejected' ? { site: names[at], error: each.reason as unknown } : [],
  )
  if (!searched[0]) throw failed[0]?.error

  // The model's share of a score is relative to that site's best result, so each site's scores are scaled by its
  // strength. The strength is cubed, because strengths differ less than scores do.
  const isByMeaning = searched.every(({ passages, strength }) => passages.length === 0 || strength !== undefined)
  const passages = searched
    .flatMap(({ site, passages, strength = 0 }) => {
      const scale = isByMeaning ? strength ** 3 / (passages[0]?.score || 1) : 1
      return passages.map((each) => ({ ...each, site, score: scale * each.score, headings: [site, ...each.headings] }))
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
  const shown = searched.filter(({ site }) => passages.some((each) => each.site === site))
  const [first = searched[0], ...others] = shown
  return {
    query: first.query,
    passages,
    answered: shown.some(({ answered }) => answered),
    unmatched: first.unmatched?.filter((word) => others.every(({ unmatched }) => unmatched?.includes(word))),
    meaning: searched.some(({ meaning }) => meaning) || first.meaning,
    cut: searched.find(({ cut }) => cut)?.cut ?? (failed.length > 0 ? 'failures' : undefined),
    notes: failed.map(({ site, error }) => `${site} was not searched: ${messageOf(error).replace(/\.$/, '')}.`),
  }
}
