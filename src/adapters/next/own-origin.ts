// The address at which the app can request its own pages. It comes from the options or the environment, never from a
// request.
import { webUrl } from '../../http/url.ts'

export interface OwnOrigin {
  readonly origin: string
  /** True if the address leads only to this app, so the visitor's Host header can be sent without choosing a server. */
  readonly direct: boolean
}

type ProcessEnv = Readonly<Record<string, string | undefined>>

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/

/** The origin of the `internalBaseUrl` option. Throws unless it is an http(s) URL. */
export function readInternalBaseUrl(value: unknown): string | undefined {
  if (value === undefined) return undefined
  const url = typeof value === 'string' ? webUrl(value) : undefined
  if (url) return url.origin
  throw new TypeError(`internalBaseUrl: ${JSON.stringify(value)} is not a URL such as "http://localhost:3000"`)
}

/** `host` is the visitor's, and only picks among the addresses that the platform gives this deployment. */
export function findOwnOrigin(configured: string | undefined, host: string, env: ProcessEnv): OwnOrigin | undefined {
  if (configured) {
    const { protocol, hostname } = new URL(configured)
    return { origin: configured, direct: protocol === 'http:' && LOOPBACK.test(hostname) }
  }
  // Set by `next start`, `next dev` and the standalone server. `request.url` has the visitor's scheme instead.
  const listening = env.__NEXT_PRIVATE_ORIGIN
  if (listening) return { origin: new URL(listening).origin, direct: listening.startsWith('http:') }
  const domain = vercelDomain(host, env)
  if (domain) return { origin: `https://${domain}`, direct: false }
  return /^\d+$/.test(env.PORT ?? '') ? { origin: `http://localhost:${env.PORT}`, direct: true } : undefined
}

/** The port on which this process serves the app. */
export function ownPort(env: ProcessEnv): number | undefined {
  const listening = env.__NEXT_PRIVATE_ORIGIN
  return Number(listening ? listening.slice(listening.lastIndexOf(':') + 1) : env.PORT) || undefined
}

/** A Location that names the server's own address, as `new URL('/login', request.url)` does, without that address. */
export function withoutOwnOrigin(location: string, { origin }: OwnOrigin): string {
  const target = webUrl(location)
  if (!target) return location
  const own = new URL(origin)
  const isOwn = target.port === own.port && (target.hostname === own.hostname || LOOPBACK.test(target.hostname))
  return isOwn && !target.pathname.startsWith('//') ? target.pathname + target.search + target.hash : location
}

// https://vercel.com/docs/environment-variables/system-environment-variables
function vercelDomain(host: string, env: ProcessEnv): string | undefined {
  const production = env.VERCEL_ENV === 'production' ? env.VERCEL_PROJECT_PRODUCTION_URL : undefined
  // The variable holds the shortest domain, which often only redirects to its www.
  const domains = [production, production && `www.${production}`, env.VERCEL_BRANCH_URL, env.VERCEL_URL]
  return domains.find((domain) => domain === host) ?? production ?? env.VERCEL_URL
}
