// How often each detector takes a person's shell for an agent, and how often it finds an agent.
import { execFileSync } from 'node:child_process'

// Model-labelled from each product's source, docs and bug reports. Nobody's agent runs these commands.
const PEOPLE = {
  'a plain terminal': { TERM: 'xterm-256color' },
  'VS Code': { TERM_PROGRAM: 'vscode' },
  Warp: { TERM_PROGRAM: 'WarpTerminal' },
  Zed: { TERM_PROGRAM: 'zed', ZED_TERM: 'true' },
  Cursor: { TERM_PROGRAM: 'vscode', CURSOR_TRACE_ID: '5f1c' },
  'Kiro, with the output piped': { TERM_PROGRAM: 'kiro' },
  'a Replit workspace': { REPL_ID: '7c0d' },
  "an editor with Claude Code's extension": { TERM_PROGRAM: 'vscode', CLAUDECODE: '1' },
  "OpenCode's terminal pane": { OPENCODE: '1', OPENCODE_TERMINAL: '1' },
  'a profile with a token for Copilot': { COPILOT_GITHUB_TOKEN: 'x' },
  'a profile with a provider for Goose': { GOOSE_PROVIDER: 'openai' },
  'a user named Devin': { EDITOR: '/home/devin/bin/vim' },
  'a profile with AI_AGENT=false': { AI_AGENT: 'false' },
  'GitHub Actions': { CI: 'true', GITHUB_ACTIONS: 'true' },
}

const AGENTS = {
  'Claude Code': { AI_AGENT: 'claude-code_2-1-0_agent', CLAUDECODE: '1' },
  'Claude Code before AI_AGENT': { CLAUDECODE: '1', CLAUDE_CODE_ENTRYPOINT: 'cli' },
  Codex: { CODEX_CI: '1', CODEX_THREAD_ID: '019a' },
  'Gemini CLI': { GEMINI_CLI: '1' },
  'Copilot CLI': { COPILOT_CLI: '1' },
  Cursor: { CURSOR_AGENT: '1', CURSOR_TRACE_ID: '5f1c' },
  OpenCode: { OPENCODE: '1' },
  Cline: { CLINE_ACTIVE: 'true' },
  Amp: { AGENT: 'amp' },
  Goose: { GOOSE_TERMINAL: '1', AGENT: 'goose' },
  'Qwen Code': { QWEN_CODE: '1' },
  Auggie: { AUGMENT_AGENT: '1' },
  'Replit Agent': { REPL_ID: '7c0d', REPLIT_MODE: 'agent' },
  v0: { AI_AGENT: 'v0' },
}

const DETECTORS = ['agentlane', 'std-env', '@vercel/detect-agent']
const SCRIPT = `
  import { determineAgent } from '@vercel/detect-agent'
  import { isAgent } from 'std-env'
  import { getDrivingAgent } from '../dist/env/index.js'
  console.log(JSON.stringify([Boolean(getDrivingAgent()), isAgent, (await determineAgent()).isAgent]))`

/** Each shell is a process of its own, because std-env reads the environment once, as it loads. */
function verdictsOf(shells) {
  const cwd = new URL('.', import.meta.url)
  return Object.entries(shells).map(([name, env]) => ({
    name,
    verdicts: JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', SCRIPT], { cwd, env })),
  }))
}

export function run() {
  const [people, agents] = [PEOPLE, AGENTS].map(verdictsOf)
  for (const [at, detector] of DETECTORS.entries()) {
    const mistaken = people.filter(({ verdicts }) => verdicts[at]).map(({ name }) => name)
    const missed = agents.filter(({ verdicts }) => !verdicts[at]).map(({ name }) => name)
    console.log(detector)
    console.log(`  people taken for agents: ${mistaken.length} of ${people.length} (${mistaken.join('; ')})`)
    console.log(`  agents missed: ${missed.length} of ${agents.length} (${missed.join('; ')})`)
  }
}
