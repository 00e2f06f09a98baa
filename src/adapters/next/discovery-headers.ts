import { addAlternateLink } from '../../serve/negotiate/discovery.ts'
import { decide } from '../../serve/route/decide.ts'
import { mayBePage } from '../../site/paths.ts'
import { NextApp } from './app.ts'
import { ServerHook } from './server-hook.ts'

interface WithHeaders {
  readonly headers: { set(name: string, value: string): unknown; get?(name: string): string | null | undefined }
}

let app: NextApp | undefined

/** Adds the Link to a page's `.md` URL. `pathname` is `request.nextUrl.pathname`, which has no base path. */
export function addDiscoveryHeaders({ headers }: WithHeaders, pathname: string): void {
  app ??= new NextApp({ serverHook: false })
  const { settings } = app
  const decision = decide(settings, 'GET', settings.basePath + pathname, new Headers())
  if (decision?.action !== 'pass' || !mayBePage(decision.path)) return
  // A Link that middleware sets makes Next.js drop the route's own, so ours is added as the response is sent if possible.
  if (ServerHook.installed()?.beforeHeaders({ headers }, (_, sent) => addAlternateLink(sent, settings, decision)))
    return
  const page = new Headers({ link: headers.get?.('link') ?? '' })
  addAlternateLink(page, settings, decision)
  const link = page.get('link')
  if (link) headers.set('Link', link)
}
