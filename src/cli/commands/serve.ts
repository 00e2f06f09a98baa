import { availableParallelism } from 'node:os'
import { decompressAsStated } from '../../http/codings.ts'
import { createMcp } from '../../mcp/index.ts'
import { SourceFolder } from '../../node/folder/source-folder.ts'
import { targetUrl } from '../../node/indexing/site-target.ts'
import { proxyOrigin } from '../../node/proxy/proxy-origin.ts'
import { folderOrigin } from '../../node/server/folder-origin.ts'
import { createHandler } from '../../node/server/handler.ts'
import type { Log } from '../../node/server/log.ts'
import type { Origin } from '../../node/server/origin.ts'
import { startServer } from '../../node/server/server.ts'
import { WorkerPool } from '../../node/workers/pool.ts'
import { createLane } from '../../serve/lane.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveSettings } from '../../serve/options/settings.ts'
import { wholeNumber } from '../arguments.ts'
import type { Command, Flag, FlagValues } from '../command.ts'
import { createLog } from '../serve-log.ts'
import { startModel } from '../serve-model.ts'
import { SITE_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  host: { value: 'address', help: 'the address to listen on (default: 127.0.0.1)' },
  port: { value: 'number', help: 'the port to listen on (default: PORT, else 3000)' },
  ...SITE_FLAGS,
  agent: { value: 'name', multiple: true, help: 'a further User-Agent name to take for an agent' },
  'browser-agents': { value: 'html|markdown', help: 'what an agent that drives a browser gets (default: html)' },
  'shared-cache': { help: 'let caches that honour Vary keep negotiated Markdown' },
  'not-found-status': { value: 'status', help: 'the status of the Markdown for a missing page (default: 404)' },
  'max-html-bytes': { value: 'bytes', help: 'the most HTML to convert (default: 16 MiB)' },
  'no-md-suffix': { help: 'do not answer .md URLs' },
  'no-user-agent-detection': { help: 'give Markdown only to those who ask for it' },
  crawl: { help: 'follow links to find pages, as all that the site shows a stranger is public' },
  index: { value: 'folder or path', help: 'a stored index to use, so that nothing is crawled' },
  'no-search': { help: 'do not answer /.well-known/search' },
  mcp: { help: 'answer MCP clients at /mcp (default for a folder)' },
  'no-mcp': { help: 'do not answer MCP clients' },
  'no-section-links': { help: "leave out a long page's list of sections" },
  timeout: { value: 'seconds', help: 'how long the origin or a client may stall (default: 30)' },
  json: { help: 'print JSON lines' },
  quiet: { help: 'print no line for a request' },
} as const satisfies Record<string, Flag>

/** This much HTML converts in a few milliseconds. Anything larger goes to a worker thread. */
const INLINE_BYTES = 2 ** 17
/** Container platforms commonly kill a process 10 s after SIGTERM. */
const DRAIN_TIME = 9000

function optionsOf(flags: FlagValues<typeof FLAGS>): Promise<AgentlaneOptions> {
  const number = (name: 'not-found-status' | 'max-html-bytes', least: number, most: number): number | undefined =>
    flags[name] === undefined ? undefined : wholeNumber(`--${name}`, flags[name], least, most)
  const unless = (off?: boolean): false | undefined => (off ? false : undefined)
  return siteOptions(flags, {
    additionalBotUserAgents: flags.agent,
    browserAgents: flags['browser-agents'] as AgentlaneOptions['browserAgents'],
    sharedCache: flags['shared-cache'],
    notFoundStatus: number('not-found-status', 200, 599) as AgentlaneOptions['notFoundStatus'],
    maxHtmlBytes: number('max-html-bytes', 1, 2 ** 29),
    enableMdSuffix: unless(flags['no-md-suffix']),
    enableUserAgentDetection: unless(flags['no-user-agent-detection']),
    search: unless(flags['no-search']),
    site: { index: flags.index, crawl: flags.crawl },
    sectionLinks: unless(flags['no-section-links']),
  })
}

/** MCP is on by default for a folder, but not for a running site, which may have its own route at /mcp. */
function withMcp(options: AgentlaneOptions, target: string, flags: FlagValues<typeof FLAGS>): AgentlaneOptions {
  if (flags.mcp && flags['no-mcp']) throw new Error('--mcp and --no-mcp contradict each other; give one')
  const byDefault = flags.mcp || !targetUrl(target) ? createMcp() : undefined
  return { ...options, mcp: flags['no-mcp'] ? undefined : (options.mcp ?? byDefault) }
}

function originFor(target: string, options: AgentlaneOptions, timeout: number, log: Log): Origin {
  const settings = resolveSettings(options)
  const origin = targetUrl(target)
  if (!origin) return folderOrigin(new SourceFolder(target), settings, log.warning)
  return proxyOrigin({ origin, publicRoot: settings.publicRoot }, timeout)
}

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    // With the listeners gone, a second signal ends the process at once.
    const stop = (): void => resolve(void process.off('SIGTERM', stop).off('SIGINT', stop))
    process.on('SIGTERM', stop).on('SIGINT', stop)
  })
}

export const command: Command<typeof FLAGS> = {
  summary: 'Serve a folder, or stand in front of a site, and give agents Markdown.',
  argument: 'folder or URL',
  flags: FLAGS,
  examples: [
    'agentlane serve ./dist',
    'agentlane serve http://localhost:4000 --port 8080',
    'agentlane serve ./dist --host 0.0.0.0 --base-url https://docs.example.com --json',
  ],

  async run(target, flags) {
    const port = wholeNumber(
      flags.port === undefined ? 'PORT' : '--port',
      flags.port ?? (process.env.PORT || '3000'),
      0,
      65535,
    )
    const timeout = 1000 * wholeNumber('--timeout', flags.timeout ?? '30', 1, 86_400)
    if (flags.host === '') throw new Error('--host needs a value: --host <address>')
    const options = withMcp(await optionsOf(flags), target, flags)
    const log = createLog(flags, options)
    const origin = originFor(target, options, timeout, log)
    const embedding = options.site?.embedding
    const lane = createLane(options, {
      ...origin.host,
      workers: new WorkerPool(Math.min(4, availableParallelism() - 1), INLINE_BYTES),
      decompress: decompressAsStated,
      bodyTimeout: timeout,
      onRequest: flags.quiet ? undefined : log.visit,
      onError: log.warning,
      modelUse: embedding && startModel(embedding, target, log.warning),
    })
    const { upgrade } = origin
    const stopped = stopSignal()
    const server = await startServer(
      flags.host ?? '127.0.0.1',
      port,
      createHandler(lane, origin, log, timeout),
      upgrade &&
        (async (req, socket, head) => {
          const startedAt = performance.now()
          log.other(req, req.url ?? '', await upgrade(req, socket, head), startedAt)
        }),
    )
    log.started(server.url, target)
    await stopped
    await server.drain(DRAIN_TIME)
    // Flush the log and exit explicitly, because a crawl that is still running would keep the process alive.
    await new Promise((resolve) => setImmediate(() => process.stdout.write('', resolve)))
    process.exit(0)
  },
}
