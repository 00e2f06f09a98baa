import { StdioTransport } from '@tmcp/transport-stdio'
import { type CallContext, createServer } from './server.ts'
import { toolsOver } from './tools/several-sites.ts'
import type { ToolSite } from './tools/tool.ts'

/** Serves the tools on standard input and output. The process ends when the input does, or on a signal. */
export function serveOverStdio(sites: ReadonlyMap<string, ToolSite>, onError: CallContext['onError']): void {
  const [site] = sites.values()
  const server = sites.size > 1 ? createServer(toolsOver(sites)) : createServer()
  new StdioTransport(server).listen({ site: site as ToolSite, onError })
}
