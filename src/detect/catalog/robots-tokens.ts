// Which `User-agent` line of robots.txt addresses each agent. Detection does not import this file.
import { type AgentPurpose, CATALOG, type CatalogAgent } from './index.ts'

type TokensByName = Readonly<Record<string, readonly string[]>>

/**
 * robots.txt addresses an agent by its User-Agent tokens, unless the agent is listed here under its purpose. An empty
 * list means that no line addresses it. Never list a token that a search engine also obeys for ordinary search.
 */
export const ROBOTS_EXCEPTIONS: Readonly<Partial<Record<AgentPurpose, TokensByName>>> = {
  browser: {
    // Only with `--obey-robots`.
    lightpanda: ['Lightpanda'],
  },
  assistant: {
    // Google gives its user-triggered fetchers no token. Gemini's use of pages falls under `Google-Extended`.
    gemini: [],
    'gemini-api': [],
    notebooklm: [],
    'google-firebase': [],
    perplexity: ['Perplexity-User'],
    quillbot: ['QuillBot', 'quillbot.com'],
    useai: ['UseAI'],
  },
  search: {
    // It also obeys `Googlebot`, which would take the site out of Google Search.
    'google-cloudvertexbot': ['Google-CloudVertexBot'],
    terracotta: ['TerraCotta'],
  },
  training: {
    hunyuan: ['Hunyuan'],
    panscient: ['Panscient', 'panscient.com'],
    // A downloader of listed images, which reads X-Robots-Tag under this name and no robots.txt.
    img2dataset: [],
  },
  unknown: {
    // OpenAI's API client. Its crawlers have rows of their own.
    openai: [],
    awario: ['Awario', 'AwarioBot', 'AwarioSmartBot', 'AwarioRssBot'],
  },
}

/** These act as their user's own browser or shell would, and do not ask for robots.txt. */
const READ_NONE: ReadonlySet<AgentPurpose> = new Set(['coding', 'browser'])

function tokensOf({ name, purpose, tokens = [] }: CatalogAgent): readonly string[] {
  return ROBOTS_EXCEPTIONS[purpose]?.[name] ?? (READ_NONE.has(purpose) ? [] : tokens)
}

/**
 * Every agent in the catalog that robots.txt can address, with its tokens, the main one first. No two share a name or a
 * token. Having a token does not mean obeying it: some fetchers skip robots.txt when a user asked for the page.
 * `Google-Extended`, `Applebot-Extended` and `Webzio-Extended` are never sent: they govern the use of what another
 * crawler fetched.
 */
export const ROBOTS_READERS: readonly { name: string; purpose: AgentPurpose; tokens: readonly string[] }[] =
  CATALOG.map((agent) => ({ name: agent.name, purpose: agent.purpose, tokens: tokensOf(agent) })).filter(
    ({ tokens }) => tokens.length > 0,
  )
