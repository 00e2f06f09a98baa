import { Failure, messageOf } from '../../http/failure.ts'
import { within } from '../../http/wait.ts'
import type { ToolSite } from '../../mcp/tools/tool.ts'
import { openLocalSite } from '../../node/local/local-site.ts'
import { printError } from '../../node/terminal.ts'
import { figure } from '../../site/text.ts'
import type { Command, Flag } from '../command.ts'
import { parseHeaders } from '../login-headers.ts'
import { LOCAL_SITE_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  title: { value: 'text', help: "what the tools' descriptions call the site" },
  ...LOCAL_SITE_FLAGS,
} as const satisfies Record<string, Flag>

/** How long a call waits for the first index, in milliseconds. Clients commonly give up after 60 s. */
const FIRST_WAIT = 45_000
/** How long it waits for an update, before it is answered from the index as it was. */
const UPDATE_WAIT = 5000

export const command: Command<typeof FLAGS> = {
  summary: "Give an MCP client a site's search and pages, over stdio.",
  argument: 'folder, URL or stored index',
  flags: FLAGS,
  examples: ['agentlane mcp ./dist', 'claude mcp add docs -- npx -y agentlane mcp https://docs.example.com'],

  async run(target, flags) {
    let progress = ''
    const { index, ...facts } = openLocalSite(
      target,
      await siteOptions(flags),
      {
        onError: printError,
        onProgress(done, total, stage) {
          progress = ` (${stage} page ${figure(done)} of ${figure(total)})`
        },
      },
      parseHeaders(flags.header),
    )
    const site: ToolSite = {
      ...facts,
      async use(work) {
        await within(index.isReady ? UPDATE_WAIT : FIRST_WAIT, index.update()).catch((error: unknown) => {
          throw new Failure(503, `The site cannot be read: ${messageOf(error)}.`)
        })
        if (!index.isReady) throw new Failure(503, `The site is still being read${progress}. Ask again shortly.`)
        return index.use(work)
      },
      search: (view, query) => view.search(query),
    }
    const { serveOverStdio } = await import('../../mcp/stdio.ts')
    serveOverStdio({ site, onError: printError })
    if (process.stdin.isTTY) process.stderr.write('Waiting for an MCP client on standard input. Ctrl-C ends it.\n')
    // Clients wait only seconds for the handshake, so the site is read meanwhile.
    index.update(flags.refresh).catch(printError)
    return 0
  },
}
