import { Failure, messageOf } from '../../http/failure.ts'
import { within } from '../../http/wait.ts'
import type { ToolSite } from '../../mcp/tools/tool.ts'
import type { LocalSite } from '../../node/local/local-site.ts'
import { printError } from '../../node/terminal.ts'
import { figure } from '../../site/text.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { openSites } from '../local-sites.ts'
import { LOCAL_SITE_FLAGS } from '../site-flags.ts'

const FLAGS = {
  title: { value: 'text', help: "what the tools' descriptions call the site" },
  ...LOCAL_SITE_FLAGS,
} as const satisfies Record<string, Flag>

/** How long a call waits for the first index, in milliseconds. Clients commonly give up after 60 s. */
const FIRST_WAIT = 45_000
/** How long a call waits for an update before it is answered from the old index, in milliseconds. */
const UPDATE_WAIT = 5000

export const command: Command<typeof FLAGS> = {
  summary: "Give an MCP client a site's search and pages, over stdio.",
  argument: 'folder, URL or stored index',
  repeats: true,
  flags: FLAGS,
  examples: [
    'agentlane mcp ./dist',
    'agentlane mcp ./docs https://api.example.com npm:hono',
    'claude mcp add docs -- npx -y agentlane mcp https://docs.example.com',
  ],

  async run(target, flags, more) {
    const progress = new Map<string, string>()
    const report = (name: string, error: unknown): void =>
      printError(more.length > 0 ? new Error(`${name}: ${messageOf(error)}`) : error)
    const sites = await openSites([target, ...more], flags, (name) => {
      const show = indexProgress()
      return {
        isServer: true,
        onError: (error) => report(name, error),
        onProgress(done, total, stage) {
          progress.set(name, ` (${stage} page ${figure(done)} of ${figure(total)})`)
          show(done, total, stage)
        },
      }
    })
    const toolSite = ({ index, ...facts }: LocalSite, name: string): ToolSite => ({
      ...facts,
      async use(work) {
        // A site that has no index yet does not hold up those that have one.
        const isAnyReady = [...sites.values()].some((site) => site.index.isReady)
        await within(isAnyReady ? UPDATE_WAIT : FIRST_WAIT, index.update()).catch((error: unknown) => {
          throw new Failure(503, `The site cannot be read: ${messageOf(error)}.`)
        })
        if (!index.isReady)
          throw new Failure(503, `The site is still being read${progress.get(name) ?? ''}. Ask again shortly.`)
        return index.use(work)
      },
      search: (view, query) => view.search(query),
    })
    const { serveOverStdio } = await import('../../mcp/stdio.ts')
    serveOverStdio(new Map([...sites].map(([name, site]) => [name, toolSite(site, name)])), printError)
    if (process.stdin.isTTY) process.stderr.write('Waiting for an MCP client on standard input. Ctrl-C ends it.\n')
    // Clients wait only seconds for the handshake, so the sites are read meanwhile.
    for (const [name, { index }] of sites) {
      index
        .update(flags.refresh)
        .then(() => index.use(async (view) => view.prepareMeaning()))
        .catch((error: unknown) => report(name, error))
    }
    return 0
  },
}
