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
  'other',
] as const

/** One of `CANONICAL_AGENT_NAMES`. */
export type CanonicalAgentName = (typeof CANONICAL_AGENT_NAMES)[number]

/** What else an agent calls itself, in a variable or as an MCP client: lower case, with `-` between words. */
const SPELLINGS: Partial<Record<CanonicalAgentName, RegExp>> = {
  claude: /^claude-code$/,
  codex: /^codex-cli$/,
  // Editors connect to MCP servers on Copilot's behalf, under their own names.
  copilot: /^(github-)?copilot(-(cli|developer|[a-z]+-agent))?$|^visual-studio-code|-copilot-(intellij|xcode)$/,
  gemini: /^gemini-cli$/,
  cursor: /^cursor-(cli|vscode)$/,
  kiro: /^kiro-cli$/,
  warp: /^warp-oz$/,
  claudeai: /^claude-ai$/,
  chatgpt: /^openai-mcp$/,
  qwen: /^qwen-(cli|code)$/,
  auggie: /^augment(-cli)?$/,
  antigravity: /^antigravity-(cli|client)$/,
  roo: /^roo-code$/,
  amazonq: /^(amazon-q|q-dev-cli)$/,
  kilo: /^kilo-?code$/,
  grok: /^grok-build$/,
}

/** The agent that goes by this name, in any case and with `_` or a space for `-`. */
export function findAgent(spelling: string): CanonicalAgentName | undefined {
  // Qwen Code follows "-mcp-client" with the name of the server that it connects to.
  const key = spelling
    .toLowerCase()
    .replace(/[_ ]/g, '-')
    .replace(/-mcp-client.*/, '')
  return CANONICAL_AGENT_NAMES.find((name) => name !== 'other' && (name === key || SPELLINGS[name]?.test(key)))
}
