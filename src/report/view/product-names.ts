import { CATALOG } from '../../detect/catalog/index.ts'
import type { AgentPurpose } from '../../detect/index.ts'

/** The products whose name is not their first User-Agent token. */
const PRODUCTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    amazonq: 'Amazon Q',
    amp: 'Amp',
    antigravity: 'Antigravity',
    auggie: 'Auggie',
    chatgpt: 'ChatGPT',
    claude: 'Claude Code',
    claudeai: 'Claude',
    codex: 'Codex',
    copilot: 'GitHub Copilot',
    crush: 'Crush',
    'deepseek-harness': 'DeepSeek Harness',
    gemini: 'Gemini',
    'gemini-api': 'Gemini API',
    grok: 'Grok CLI',
    kilo: 'Kilo Code',
    kimi: 'Kimi',
    kiro: 'Kiro',
    manus: 'Manus',
    'mcp-fetch': 'MCP fetch server',
    mistral: 'Mistral Le Chat',
    notebooklm: 'NotebookLM',
    openai: 'OpenAI SDK',
    openclaw: 'OpenClaw',
    opencode: 'OpenCode',
    other: 'Other coding agents',
    perplexity: 'Perplexity',
    qoder: 'Qoder',
    qwen: 'Qwen Code',
    roo: 'Roo Code',
    uncatalogued: 'Not in the catalog',
    unnamed: 'Unnamed agents',
    'xai-grok': 'Grok',
    zcode: 'ZCode',
  }),
)

/** The chat sites from which people come, where the catalog's name is that of a crawler or a coding agent. */
const ASSISTANTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    copilot: 'Microsoft Copilot',
    deepseekbot: 'DeepSeek',
    duckassistbot: 'Duck.ai',
    'meta-externalfetcher': 'Meta AI',
    phindbot: 'Phind',
    qwen: 'Qwen Chat',
    youbot: 'You.com',
  }),
)

/** An agent as its users know it: "Claude Code" for `claude`. A name outside the catalog stays as it is. */
export function productName(name: string, purposes: readonly AgentPurpose[] = []): string {
  if (name === 'gemini' && purposes.join() === 'coding') return 'Gemini CLI'
  const row = CATALOG.find((agent) => agent.name === name)
  const token = row?.tokens?.[0] ?? row?.brands?.[0]
  return PRODUCTS.get(name) ?? token ?? (row ? name.replace(/^./, (letter) => letter.toUpperCase()) : name)
}

export const assistantName = (name: string): string => ASSISTANTS.get(name) ?? productName(name)

export const PURPOSE_NAMES: Readonly<Record<AgentPurpose, string>> = {
  assistant: 'assistant',
  coding: 'coding',
  browser: 'browser',
  search: 'AI search',
  training: 'training',
  unknown: 'unknown purpose',
}
