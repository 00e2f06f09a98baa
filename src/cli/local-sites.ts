import type { IndexListeners } from '../node/local/local-index.ts'
import { type LocalSite, openLocalSite } from '../node/local/local-site.ts'
import { siteNames } from '../node/local/site-names.ts'
import type { FlagValues } from './command.ts'
import { parseHeaders } from './login-headers.ts'
import { type LOCAL_SITE_FLAGS, siteOptions } from './site-flags.ts'

/** Opens each source under its short name. Site-specific options, and above all the login, apply only to the first. */
export async function openSites(
  targets: readonly string[],
  flags: FlagValues<typeof LOCAL_SITE_FLAGS>,
  listenersFor: (name: string) => IndexListeners,
): Promise<Map<string, LocalSite>> {
  const options = await siteOptions(flags)
  const { baseUrl: _url, title: _title, pages: _pages, openapi: _openapi, ...site } = options.site ?? {}
  const forOthers = { ...options, markdown: undefined, site }
  const { render } = flags
  return new Map(
    [...siteNames(targets)].map(([target, name], at) => [
      name,
      at === 0
        ? openLocalSite(target, options, listenersFor(name), { headers: parseHeaders(flags.header), render })
        : openLocalSite(target, forOthers, listenersFor(name), { render }),
    ]),
  )
}
