import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CANONICAL_AGENT_NAMES, getDrivingAgent, withAgentUserAgent } from '../../src/env/index.ts'
import { mcpClientName } from '../../src/env/mcp-clients.ts'
import { agentNameOf } from '../../src/env/names.ts'

const SPELLINGS = [
  ['Claude Code', 'claude'],
  ['Anthropic Claude Code CLI', 'claude'],
  ['Claude Cowork', 'claude'],
  ['Claude AI', 'claudeai'],
  ['Claude Desktop', 'claudeai'],
  ['Chat GPT', 'chatgpt'],
  ['OpenAI Codex', 'codex'],
  ['codex mcp client', 'codex'],
  ['cursor vscode', 'cursor'],
  ['Cursor Agent', 'cursor'],
  ['Visual Studio Code', 'copilot'],
  ['GitHub Copilot Chat', 'copilot'],
  ['gemini cli mcp client', 'gemini'],
  ['Google Antigravity', 'antigravity'],
  ['Open Code', 'opencode'],
  ['Amazon Q Developer', 'amazonq'],
  ['Q CLI', 'amazonq'],
  ['Augment Code', 'auggie'],
  ['goose desktop', 'goose'],
  ['pi coding agent', 'pi'],
  ['v0', 'v0'],
  ['Replit Agent', 'replit'],
  ['DeepSeek Harness', 'deepseek-harness'],
] as const

test.each(SPELLINGS)('%s is %s, whatever its case and separators', (spelled, name) => {
  const respelled = fc
    .tuple(fc.constantFrom(' ', '-', '_', '.', '', '  '), fc.constantFrom('toUpperCase', 'toLowerCase', 'toString'))
    .map(([separator, casing]) => spelled.replaceAll(' ', separator)[casing]())
  const holds = (text: string): void => {
    expect(agentNameOf(text)).toBe(name)
    expect(mcpClientName(text)).toBe(name)
    expect(getDrivingAgent({ AI_AGENT: text })).toStrictEqual({ name, source: 'AI_AGENT' })
  }
  fc.assert(fc.property(respelled, holds), { seed: 3, numRuns: 30 })
})

test.each([
  '',
  'other',
  'code',
  'cli',
  'Google',
  'OpenAI',
  'pilot',
  'pi-client',
  'ample',
  'claude-wrapper',
  'mcp-client',
])('%j names no agent', (spelled) => {
  expect([agentNameOf(spelled), mcpClientName(spelled)]).toEqual([undefined, undefined])
})

test.each([
  ['Zed', 'zed'],
  ['Anthropic/ClaudeAI', 'claudeai'],
  ['@cline/core', 'cline'],
  ['windsurf-client', 'windsurf'],
  ['continue-cli-client', 'continue'],
  ['local-agent-mode-docs', 'claudeai'],
  ['claude-ai (via mcp-remote 0.1.29)', 'claudeai'],
  ['qwen-cli-mcp-client-docs', 'qwen'],
  ['mcp-inspector', undefined],
  ['constructor', undefined],
])('the MCP client %j is %s', (client, name) => {
  expect(mcpClientName(client)).toBe(name)
})

test.each(CANONICAL_AGENT_NAMES)("the User-Agent token of %s gives way to another agent's", (name) => {
  const first = withAgentUserAgent('acme/1.0', { name, source: 'AI_AGENT' })
  expect(withAgentUserAgent(first, { name: 'pi', source: 'AI_AGENT' })).toBe('acme/1.0 agent/pi')
})
