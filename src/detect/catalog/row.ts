/** One agent with one purpose. A new agent needs a row and a sample string in test/detect/samples.ts. */
export type CatalogRow = {
  /** Lower case, and the same as in `agentlane/env` for an agent that both know. */
  name: string
  operator?: string
  /** User-Agent tokens that only this agent sends. They match as whole words, in any case. */
  tokens?: readonly string[]
  /** Tokens that also name an app, an editor or a phone. They never count in a person's browser or device. */
  brands?: readonly string[]
  /** Hosts that it names in Signature-Agent, and that serve its Web Bot Auth keys. */
  signers?: readonly string[]
  /** `agentlane/env` knows it, so a CLI that it drives may send `agent/<name>`. */
  shell?: true
  /** Its web tool rejects a response typed `text/markdown`, or parses it as HTML, but reads `text/plain`. */
  refusesMarkdownType?: true
  /** Where its tokens are recorded: a URL, or the path of a page in this repository. */
  source: string
}

export const AI_ROBOTS = 'https://github.com/ai-robots-txt/ai.robots.txt'
export const CRAWLER_LIST = 'https://github.com/monperrus/crawler-user-agents'
export const TRAFFIC_CLASSIFIER = 'https://github.com/agent-ecosystem/agent-traffic-classifier'
export const VERCEL_LIST = 'https://www.npmjs.com/package/@vercel/agent-readability'
export const SHELL = 'docs/shell.md'
