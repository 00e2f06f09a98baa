import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { buildInFramework } from '../../build/in-framework.ts'
import { SNAPSHOT_FILE } from '../../build/snapshot.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { devMiddleware } from '../vite-dev-server.ts'
import { type AstroOptions, loadOptions } from './options.ts'
import { serverPlugin } from './server-plugin.ts'
import type { AstroConfig, AstroIntegration, BuildHook } from './types.ts'

export type { AgentlaneOptions, AstroOptions }

/** The file to which 500.astro is prerendered. 404.html needs no entry, since it never counts as a page. */
const ERROR_PAGE = '/500.html'

/**
 * An Astro integration that gives agents Markdown in `astro dev` and from a site's server, and writes the `.md`
 * files of prerendered pages.
 *
 * @example
 * export default defineConfig({ integrations: [agentlane()] })
 */
export function agentlane(given: AstroOptions = {}): AstroIntegration {
  let config: AstroConfig
  let options: AgentlaneOptions
  let isInServer = false
  let isBuilt = false

  const build: BuildHook = async ({ dir, logger }) => {
    if (isBuilt) return
    isBuilt = true
    const serverEntry = fileURLToPath(new URL(config.build.serverEntry, config.build.server))
    const hasServer = dir.href === config.build.client.href && existsSync(serverEntry)
    if (hasServer && !isInServer) {
      throw new Error("the adapter does not get its app from Astro's Adapter API, so agents would get no Markdown")
    }
    const dropsSlash = config.trailingSlash === 'never'
    const plan = {
      folder: fileURLToPath(dir),
      options: {
        ...options,
        excludePaths: [...(options.excludePaths ?? []), ERROR_PAGE],
        site: { baseUrl: config.site, ...options.site },
      },
      basePath: config.base,
      servedAt: (path: string): string => (dropsSlash ? path.replace(/(?<=.)(?:\/|\.html)$/, '') : path),
      serverMayBeLarge: config.adapter?.name === '@astrojs/node',
      snapshotFile: hasServer ? fileURLToPath(new URL(SNAPSHOT_FILE, config.build.server)) : undefined,
    }
    await buildInFramework(plan, logger)
  }

  return {
    name: 'agentlane',
    hooks: {
      async 'astro:config:setup'(setup) {
        options = await loadOptions(given, setup.config.root)
        if (!setup.config.adapter) return
        const plugin = serverPlugin(given, setup.config, () => {
          isInServer = true
        })
        setup.updateConfig({ vite: { plugins: [plugin] } })
      },
      'astro:config:done'(done) {
        config = done.config
      },
      'astro:server:setup'({ server }) {
        server.middlewares.use(devMiddleware(options, config.base))
      },
      'astro:build:ssr'({ middlewareEntryPoint }) {
        if (!middlewareEntryPoint) return
        throw new Error(
          "edgeMiddleware: the server would render .md URLs without the middleware's login checks; turn it off",
        )
      },
      // Both hooks are needed: adapters collect the files in the second, and a site without prerendered pages skips the
      // first.
      'astro:build:generated': build,
      'astro:build:done': build,
    },
  }
}
