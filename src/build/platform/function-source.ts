// The part of a platform's function that is the same on all of them.
import { posix } from 'node:path'
import { INDEX_FOLDER } from '../../node/indexing/index-folder.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'

/** How the file `from` imports the file `to`. */
export const importPath = (from: string, to: string): string =>
  posix.relative(posix.dirname(from), to).replace(/^(?!\.)/, './')

/** The imports, and the constant `options`. JSON leaves out the options that are code. */
export function functionSource(platform: string, options: AgentlaneOptions): string {
  // The build has applied `announce`, `copyButton`, `pages` and `groups` to the files.
  const { mcp, announce, copyButton, ...others } = options
  const mcpOptions = mcp?.path === '/mcp' ? '' : JSON.stringify({ path: mcp?.path })
  // The model may hold an API key, so the owner adds it by hand.
  const { pages, groups, embedding, ...site } = options.site ?? {}
  const json = JSON.stringify({ ...others, site: { ...site, index: `/${INDEX_FOLDER}` } }, null, 2)
  return `${mcp ? "import { createMcp } from 'agentlane/mcp'\n" : ''}import { ${platform} } from 'agentlane/platform'

const options = {
${json.slice(2, -2)},${mcp ? `\n  mcp: createMcp(${mcpOptions}),` : ''}
  // One line for each agent's visit, which "agentlane report" reads.
  onVisit: (visit) => visit.client === 'agent' && console.log(JSON.stringify(visit)),
}
`
}
