import { FETCH_TOOLS, type FetchTool } from './catalog/fetch-tools.ts'
import type { DetectionHeaders } from './headers.ts'
import { readUserAgent } from './user-agent.ts'

const ORDINARY: FetchTool = {}

/**
 * Returns the known quirks of the fetch tool that made a request. The result is empty for a person, for an unknown
 * tool, and for a CLI that only names the agent driving it.
 */
export function fetchToolOf(headers: DetectionHeaders): FetchTool {
  const userAgent = headers.get('user-agent')
  const parsed = userAgent ? readUserAgent(userAgent) : null
  return (parsed && 'token' in parsed && FETCH_TOOLS[parsed.token]) || ORDINARY
}
