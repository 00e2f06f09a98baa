/** Every name that a result can hold. `other` is an agent that announced itself under a name we do not know. */
export const CANONICAL_AGENT_NAMES = [
  'claude',
  'codex',
  'copilot',
  'gemini',
  'cursor',
  'opencode',
  'kiro',
  'cline',
  'amp',
  'warp',
  'claudeai',
  'chatgpt',
  'goose',
  'qwen',
  'auggie',
  'antigravity',
  'crush',
  'pi',
  'roo',
  'openclaw',
  'trae',
  'amazonq',
  'kilo',
  'grok',
  'hermes',
  'deepseek-harness',
  'junie',
  'replit',
  'v0',
  'omnigent',
  'other',
] as const

/** One of `CANONICAL_AGENT_NAMES`. */
export type CanonicalAgentName = (typeof CANONICAL_AGENT_NAMES)[number]

/** Other names of an agent, in a variable or as an MCP client: in lower case, with the words run together. */
const ALIASES: Partial<Record<CanonicalAgentName, RegExp>> = {
  claude: /^(claude(code)?)?cowork$/,
  // Editors connect to MCP servers on Copilot's behalf, under their own names.
  copilot: /^(github)?copilot[a-z]+agent$|^visualstudiocode|copilot(intellij|xcode)$/,
  warp: /^warpoz$/,
  cline: /^@cline\/core$/,
  claudeai: /^claudedesktop$|^anthropic\/claudeai$/,
  chatgpt: /^openaimcp$/,
  auggie: /^augment(cli|code)?$/,
  antigravity: /^antigravityclient$/,
  amazonq: /^q(dev(eloper)?)?cli$/,
  grok: /^grokbuild$/,
  'deepseek-harness': /^dsh$/,
}

/** A maker's name, as in "OpenAI Codex". */
const MAKER = /^(anthropic|openai|google|github|aws|xai)/
/** Suffixes that name an agent's edition, as in "Claude Code CLI" and "cursor-vscode". */
const FORMS = /^(code|coding|cli|agent|chat|desktop|developer|ide|vscode)*$/

/** Finds the agent with this name, ignoring case, spaces, underscores, dots and hyphens. */
export function agentNameOf(spelled: string): CanonicalAgentName | undefined {
  // Qwen Code follows "-mcp-client" with the name of the server that it connects to.
  const key = spelled
    .toLowerCase()
    .replace(/[\s_.-]/g, '')
    .replace(/mcpclient.*/, '')
  const product = key.replace(MAKER, '')
  const isNamed = (name: string): boolean => product.startsWith(name) && FORMS.test(product.slice(name.length))
  return (
    CANONICAL_AGENT_NAMES.find((name) => ALIASES[name]?.test(key)) ??
    CANONICAL_AGENT_NAMES.find((name) => name !== 'other' && isNamed(name.replace('-', '')))
  )
}
