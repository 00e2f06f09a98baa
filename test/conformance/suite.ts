/**
 * The rules of serving, checked over HTTP against any host.
 *
 * A host runs agentlane with its default options in front of the site in site.mjs, which takes two pieces:
 *
 * - a catch-all route, for every method, that returns `respond(request, basePath)`;
 * - a login check in the host's own middleware that answers 401 when `needsLogin(pathname, cookie)`.
 *
 * The host may serve further pages of its own, but no llms.txt, sitemap.md or other sitemap.xml.
 */
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { send } from '../support/http.ts'
import { APP_RULES } from './rules/app.ts'
import { HEADER_RULES } from './rules/headers.ts'
import { MCP_RULES } from './rules/mcp.ts'
import { NEGOTIATION_RULES } from './rules/negotiation.ts'
import { PAGE_RULES } from './rules/pages.ts'
import { NO_POLICY_RULES } from './rules/policy.ts'
import { PRIVACY_RULES } from './rules/privacy.ts'
import { SEARCH_RULES } from './rules/search.ts'
import { SITE_INDEX_RULES } from './rules/site-index.ts'

const RULES = {
  ...NEGOTIATION_RULES,
  ...PAGE_RULES,
  ...HEADER_RULES,
  ...APP_RULES,
  ...SITE_INDEX_RULES,
  ...SEARCH_RULES,
  ...PRIVACY_RULES,
  ...NO_POLICY_RULES,
}

/** What a rule is given. Paths for `get` are relative to `url`, which ends with the base path. */
export type Site = {
  url: string
  basePath: string
  get(path: string, headers?: object, init?: { method?: string; body?: string }): ReturnType<typeof send>
}

type Impossible = { reason: string; instead(site: Site): Promise<void> }

type Host = {
  /** Starts the server; `url` is its origin. */
  start(): Promise<{ url: string; close(): unknown }>
  basePath?: string
  /** The host has `mcp: createMcp()` among its options, and keeps those rules too. */
  mcp?: boolean
  /** Rules that this host cannot keep. Each must really fail, and `instead` asserts what its docs promise. */
  impossible?: Partial<Record<keyof (typeof RULES & typeof MCP_RULES), Impossible>>
  /** Defines further tests, which share the running server. */
  more?(site: Site): void
}

/** Defines one test a rule. */
export function conformance(name: string, { start, basePath = '', mcp, impossible = {}, more }: Host) {
  const rules = { ...RULES, ...(mcp && MCP_RULES) }
  for (const rule of Object.keys(impossible)) {
    if (!(rule in rules)) throw new Error(`${name}: there is no rule "${rule}"`)
  }
  describe(name, () => {
    let server: Awaited<ReturnType<Host['start']>>
    const site: Site = {
      basePath,
      get url() {
        return server.url + basePath
      },
      get: (path, headers, init) => send(server.url, path === '/' ? basePath || '/' : basePath + path, headers, init),
    }
    beforeAll(async () => {
      server = await start()
    })
    afterAll(() => server?.close())

    for (const [rule, check] of Object.entries(rules)) {
      const exception = impossible[rule]
      if (!exception) test(rule, () => check(site))
      else {
        test(`not "${rule}": ${exception.reason}`, async () => {
          await expect(check(site), 'the rule holds, so it is not impossible').rejects.toThrow()
          await exception.instead(site)
        })
      }
    }
    more?.(site)
  })
}
