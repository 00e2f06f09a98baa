import type { NavigationLink } from '../../markdown/page.ts'
import { groupBy } from '../group-by.ts'
import { mayBePage } from '../paths.ts'
import { clip } from '../text.ts'

export interface MenuLink {
  /** From the site's root. A closed group, whose links are not in the HTML, has no path. */
  readonly path?: string
  readonly text: string
  /** The labels of the groups around the link, outermost first. */
  readonly groups: readonly string[]
}

/** A page's menus, each with its links to the site's pages in order. */
export type Navigation = readonly (readonly MenuLink[])[]

/** Labels such as "Contents", which name no topic and so make no group. */
const NO_TOPIC = /^(?:(?:main |site |docs )?(?:navigation|menu)|(?:table of )?contents|recent posts|\P{L}*):?$/iu

/** The links under these labels differ from page to page, so they show nothing of the site's structure. */
const ABOUT_ONE_PAGE = /^(?:related (?:topics|pages|posts|articles)|see also|(?:on )?this page)$/i

const MAX_LINKS = 3000
const MAX_LABEL = 80

/**
 * A page's menus, without what is particular to that page. `pathOf` gives a URL's path from the site's root, or
 * nothing for a URL of another site.
 */
export function navigationOf(
  links: readonly NavigationLink[],
  pathOf: (url: string) => string | undefined,
): Navigation | undefined {
  const own: (NavigationLink & MenuLink)[] = []
  for (const { url, text, groups, menu } of links) {
    if (/#./.test(url) || groups.some((label) => ABOUT_ONE_PAGE.test(label))) continue
    const path = url ? pathOf(url) : undefined
    if (url && !(path && mayBePage(path))) continue
    const topics = groups.filter((label) => !NO_TOPIC.test(label))
    own.push({ url, text, groups: topics, menu, path: path && url.includes('?') ? path + new URL(url).search : path })
  }
  const menus = [...groupBy(own.slice(0, MAX_LINKS), ({ menu }) => menu).values()]
  // A menu of two links usually leads to the previous and the next page, or to the contents and the page itself ("#").
  // Keeping it would give every page a different navigation.
  const isRealMenu = (menu: readonly NavigationLink[]): boolean =>
    menu.some(({ groups }) => groups.length > 0) || (menus.length === 1 && !menu.some(({ url }) => url.endsWith('#')))
  const kept = menus.filter((menu) => menu.length > 2 || (menu.length === 2 && isRealMenu(menu)))
  if (kept.length === 0) return undefined
  return kept.map((menu) =>
    menu.map(({ path, text, groups }) => ({
      path,
      text: clip(text, MAX_LABEL),
      groups: groups.map((label) => clip(label, MAX_LABEL)),
    })),
  )
}
