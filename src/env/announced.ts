import { agentNameOf, type CanonicalAgentName } from './names.ts'

/** An agent as identified by one marker variable or by a name that it announces. */
export interface Identity {
  name: CanonicalAgentName
  version?: string | undefined
  otherValue?: string
}

/** Reduces untrusted text to characters that are safe in a header, a URL and a log. A non-string becomes ''. */
export function clean(text: unknown): string {
  return typeof text === 'string' ? text.replace(/[^\w.-]/g, '').slice(0, 64) : ''
}

function identify(name: CanonicalAgentName | undefined, text: string, version: string): Identity | undefined {
  if (/^(0|false|none)?$/i.test(text)) return undefined
  return name ? { name, version } : { name: 'other', version, otherValue: text }
}

/** Reads `name`, `name@version`, `name 2.1.0`, `name_2-1-0_agent` or `name/2.1.0/agent`. An unknown name is kept whole. */
export function readAnnounced(value: string): Identity | undefined {
  const [label = '', ...afterAt] = value.split('@')
  const text = clean(label)
  const bare = text.toLowerCase().replace(/_(agent|harness)$/, '')
  const [, beforeVersion, plainVersion] = /^([^/]*?)[/ ]v?(\d[^/ ]*)(\/|$)/.exec(label.trim()) ?? []
  const [, beforeUnderscore, dashedVersion] = /^(.*)_(.*)/.exec(bare) ?? []
  // Whole names come first, so that the "cli" of `gemini_cli` is not taken for a version.
  const readings = [
    [beforeVersion, plainVersion],
    [text],
    [bare],
    [beforeUnderscore, dashedVersion?.replace(/-/g, '.')],
  ]
  const [name, version] = readings.find(([each]) => agentNameOf(clean(each))) ?? []
  return identify(agentNameOf(clean(name)), text, clean(afterAt.join('')) || clean(version))
}

/** Proxies add a remark to an MCP client's name, as in "claude-ai (via mcp-remote 0.1.29)". */
export function withoutRemark(name: string): string {
  return name.replace(/ \(.*/s, '')
}

/** Reads the `clientInfo` of an MCP handshake, whose name is free text and holds no version. */
export function readClient(client: { name?: unknown; version?: unknown } | undefined): Identity | undefined {
  const name = typeof client?.name === 'string' ? withoutRemark(client.name) : ''
  return identify(agentNameOf(name), clean(name), clean(client?.version))
}
