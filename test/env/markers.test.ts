import { describe, expect, test } from 'vitest'
import { explainEnvironment, IGNORED } from '../../src/env/explain.ts'
import { CANONICAL_AGENT_NAMES, getDrivingAgent } from '../../src/env/index.ts'
import { MARKERS } from '../../src/env/markers.ts'

const WEAK = { weakMarkers: true }

// What each agent's commands carry, in order of precedence. The first variable is the source.
const CARRIED = [
  ['codex', { CODEX_CI: '1' }],
  ['gemini', { GEMINI_CLI: '1' }],
  ['copilot', { COPILOT_CLI: '1' }],
  ['copilot', { COPILOT_AGENT_SESSION_ID: '7f3e' }],
  ['kilo', { KILO: '1' }],
  ['opencode', { OPENCODE: '1' }],
  ['kiro', { AGENT_DISPLAY_OUT: '/tmp/display', AGENT_CONTEXT_OUT: '/tmp/context' }],
  ['chatgpt', { AI_AGENT: 'chatgpt' }],
  ['copilot', { COPILOT_AGENT: '1' }],
  ['cursor', { CURSOR_AGENT: '1' }],
  ['cline', { CLINE_ACTIVE: 'true' }],
  ['amp', { AGENT: 'amp' }],
  ['claude', { CLAUDE_CODE_CHILD_SESSION: '1' }],
  ['goose', { GOOSE_TERMINAL: '1' }],
  ['goose', { AGENT: 'goose' }],
  ['qwen', { QWEN_CODE: '1' }],
  ['auggie', { AUGMENT_AGENT: '1' }],
  ['antigravity', { ANTIGRAVITY_AGENT: '1' }],
  ['crush', { CRUSH: '1' }],
  ['crush', { AGENT: 'crush' }],
  ['pi', { PI_CODING_AGENT: 'true' }],
  ['roo', { ROO_ACTIVE: 'true' }],
  ['roo', { ROO_CLI_RUNTIME: '1' }],
  ['openclaw', { OPENCLAW_SHELL: 'exec' }],
  ['trae', { TRAE_AI_SHELL_ID: '12' }],
  ['amazonq', { AWS_EXECUTION_ENV: 'AmazonQ-For-CLI' }],
  ['grok', { GROK_AGENT: '1' }],
  ['copilot', { VSCODE_AGENT: '1' }],
  ['cursor', { CURSOR_EXTENSION_HOST_ROLE: 'agent-exec' }],
  ['codex', { CODEX_SANDBOX: 'seatbelt' }],
  ['codex', { CODEX_SANDBOX_NETWORK_DISABLED: '1' }],
  ['hermes', { HERMES_AGENT: 'true' }],
  ['deepseek-harness', { DSH_SHELL: '1' }],
  ['junie', { JUNIE_SHIM_PATH: '/usr/local/bin/junie' }],
  ['amp', { AMP_CURRENT_THREAD_ID: 'T-51c0' }],
  ['antigravity', { ANTIGRAVITY_CONVERSATION_ID: '90ab' }],
  ['claude', { CLAUDE_CODE_IS_COWORK: '1' }],
  ['replit', { REPLIT_MODE: 'agent' }],
  ['claude', { CLAUDECODE: '1', CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' }],
  ['codex', { CODEX_THREAD_ID: '019a' }],
  ['claude', { CLAUDE_CODE_SESSION_ID: '5d2e' }],
  ['codex', { AGENT: 'codex' }],
  ['warp', { OZ_RUN_ID: '44c1' }],
  ['warp', { WARP_RUN_ID: '44c1' }],
  ['omnigent', { OMNIGENT: '1' }],
]
const sourceOf = (env) => Object.keys(env)[0]

describe('each marker', () => {
  test('has a row above', () => {
    expect(CARRIED.map(([, env]) => sourceOf(env))).toEqual(MARKERS.map(([variable]) => variable))
  })

  test.each(CARRIED)('gives %s for %j, and nothing when empty', (name, env) => {
    expect(getDrivingAgent(env, WEAK)).toStrictEqual({ name, source: sourceOf(env) })
    expect(getDrivingAgent({ ...env, [sourceOf(env)]: '' }, WEAK)).toBeUndefined()
  })

  test('outranks every later one', () => {
    for (const [index, [name, env]] of CARRIED.entries()) {
      for (const [laterName, later] of CARRIED.slice(index + 1)) {
        // One variable cannot hold two values, and Kilo's own OPENCODE is no second agent.
        const alone = name === laterName || sourceOf(env) === sourceOf(later) || (env.KILO && later.OPENCODE)
        const expected = { name, source: sourceOf(env), ...(!alone && { markers: [name, laterName] }) }
        expect(getDrivingAgent({ ...later, ...env }, WEAK)).toStrictEqual(expected)
      }
    }
  })

  test.each(CARRIED)('gives way to an MCP client and to an override: %s', (_name, env) => {
    const options = { ...WEAK, client: { name: 'claude-ai' } }
    expect(getDrivingAgent(env, options)).toMatchObject({ name: 'claudeai', source: 'mcp-client' })
    expect(getDrivingAgent({ ...env, AGENTLANE_AGENT: 'bot' }, WEAK)).toMatchObject({ otherValue: 'bot' })
  })

  test('leaves no canonical name out of reach, and none twice', () => {
    const reached = new Set([...CARRIED.map(([name]) => name), 'claudeai', 'v0', 'other'])
    expect([...CANONICAL_AGENT_NAMES].sort()).toEqual([...reached].sort())
  })
})

describe('overrides', () => {
  const env = { AGENTLANE_AGENT: 'amp', NETLIFY_AGENT: 'pi', SHIP_AGENT: 'roo' }

  test('rank ours, then Netlify’s, then the MCP client', () => {
    expect(getDrivingAgent(env, { client: { name: 'goose' } })).toStrictEqual({
      name: 'amp',
      source: 'AGENTLANE_AGENT',
      markers: ['amp', 'pi', 'goose'],
    })
  })

  test('are replaced by the variable that the option names, set or not', () => {
    expect(getDrivingAgent(env, { override: 'SHIP_AGENT' })).toStrictEqual({ name: 'roo', source: 'SHIP_AGENT' })
    expect(getDrivingAgent(env, { override: 'UNSET_AGENT' })).toBeUndefined()
  })
})

describe('the off switch', () => {
  const options = { client: { name: 'goose' }, weakMarkers: true }

  test.each([
    [{ AGENTLANE_AGENT: 'none' }, undefined, undefined],
    [{ AGENTLANE_AGENT: ' None\r', NETLIFY_AGENT: 'pi' }, undefined, undefined],
    [{ NETLIFY_AGENT: 'none' }, undefined, undefined],
    [{ SHIP_AGENT: 'none', AGENTLANE_AGENT: 'amp' }, 'SHIP_AGENT', undefined],
    [{ AGENTLANE_AGENT: 'none' }, 'SHIP_AGENT', undefined],
    [{ SHIP_AGENT: 'roo', AGENTLANE_AGENT: 'none' }, 'SHIP_AGENT', 'roo'],
    [{ AGENTLANE_AGENT: 'amp', NETLIFY_AGENT: 'none' }, undefined, 'amp'],
    [{ SHIP_AGENT: 'none' }, undefined, 'goose'],
    [{ AGENTLANE_AGENT: 'nonesuch' }, undefined, 'other'],
  ])('%j with the override %s gives %s', (env, override, name) => {
    expect(getDrivingAgent({ CURSOR_AGENT: '1', ...env }, { ...options, override })?.name).toBe(name)
  })

  test('is given as the reason why a marker does not count', () => {
    const reason = 'detection is turned off by AGENTLANE_AGENT=none'
    expect(explainEnvironment({ AGENTLANE_AGENT: 'none', AGENT: 'goose' })).toEqual({
      seen: [],
      ignored: ['AGENTLANE_AGENT', 'AGENT'].map((variable) => ({ variable, reason })),
    })
  })
})

test.each([
  [{ CODEX_CI: '1', CODEX_VERSION: '0.61.0' }, '0.61.0'],
  [{ CODEX_CI: '1', CODEX_VERSION: '!' }, undefined],
  [{ CURSOR_AGENT: '1', CODEX_VERSION: '0.61.0' }, undefined],
  [{ AWS_EXECUTION_ENV: 'CloudShell AmazonQ-For-CLI Version/1.19.3 extra' }, '1.19.3'],
  [{ GEMINI_CLI: '1', AI_AGENT: 'gemini@9' }, undefined],
])('the version of %j is %s', (env, version) => {
  expect(getDrivingAgent(env).version).toBe(version)
})

test('agents inside one another give the innermost, and list each once', () => {
  const warp = { WARP_RUN_ID: 'a1', OZ_RUN_ID: 'a1', TERM_PROGRAM: 'WarpTerminal' }
  const claude = { ...warp, AI_AGENT: 'claude-code_2-2-0_agent', CLAUDE_CODE_CHILD_SESSION: '1', CLAUDECODE: '1' }
  expect(getDrivingAgent(claude)).toMatchObject({ name: 'claude', version: '2.2.0', markers: ['claude', 'warp'] })
  expect(getDrivingAgent({ ...claude, GEMINI_CLI: '1' })).toStrictEqual({
    name: 'gemini',
    source: 'GEMINI_CLI',
    markers: ['gemini', 'claude', 'warp'],
  })
})

describe('a person is no agent', () => {
  test.each([
    ["OpenCode's terminal", { OPENCODE: '1', AGENT: '1', OPENCODE_TERMINAL: '1' }],
    ["Kilo Code's terminal", { OPENCODE: '1', KILO: '1', KILO_TERMINAL: '1' }],
    ["OpenClaw's ! prompt", { OPENCLAW_SHELL: 'tui-local' }],
    ["an editor with Claude Code's extension", { CLAUDECODE: '1' }],
    ['a shell with a Grok profile', { GROK_AGENT: 'reviewer' }],
    ["Hermes's terminal", { AI_AGENT: 'hermes-agent', HERMES_AGENT: 'true', HERMES_DESKTOP_TERMINAL: '1' }],
    ["OpenCode's terminal, with its announcement", { AI_AGENT: 'opencode', OPENCODE: '1', OPENCODE_TERMINAL: '1' }],
    ['a task of an extension in Cursor', { CURSOR_EXTENSION_HOST_ROLE: 'user', CURSOR_TRACE_ID: 'c4' }],
    ['a shell with settings for Codex and dsh', { CODEX_SANDBOX: 'workspace-write', DSH_SHELL: '/bin/zsh' }],
    ["VS Code's remote terminal", { VSCODE_AGENT_FOLDER: '/srv/vscode', VSCODE_AGENT: '0' }],
    ['a build machine', { AGENT: 'linux-3', AGENT_DISPLAY_OUT: 'log' }],
    ["Replit's Run button", { REPL_ID: '7c', REPLIT_MODE: 'workflow' }],
    ['a shell that says no agent runs it', { AI_AGENT: 'none' }],
    ['AWS CloudShell', { AWS_EXECUTION_ENV: 'CloudShell' }],
    ['a shell that turns markers off', { CURSOR_AGENT: '0', CLINE_ACTIVE: 'false', AI_AGENT: 'FALSE' }],
  ])('in %s', (_place, env) => {
    expect(getDrivingAgent(env, WEAK)).toBeUndefined()
  })

  test.each(Object.values(IGNORED).flat())('with %s set', (variable) => {
    for (const value of ['1', 'true', 'cursor', 'WarpTerminal']) {
      expect(getDrivingAgent({ [variable]: value }, WEAK)).toBeUndefined()
    }
    expect(explainEnvironment({ [variable]: '1' })).toMatchObject({ seen: [], ignored: [{ variable }] })
  })

  test('with weak markers, unless they are asked for', () => {
    expect(getDrivingAgent({ CLAUDECODE: '1', CLAUDE_CODE_ENTRYPOINT: 'cli', CODEX_THREAD_ID: '019a' })).toBeUndefined()
    expect(getDrivingAgent({ AGENT: 'codex', CLAUDE_CODE_SESSION_ID: '5d2e', OMNIGENT: '1' })).toBeUndefined()
  })
})

test("another agent, or an override, still counts in an agent's terminal pane", () => {
  const pane = { HERMES_AGENT: 'true', HERMES_DESKTOP_TERMINAL: '1' }
  expect(getDrivingAgent({ ...pane, AI_AGENT: 'pi' })).toStrictEqual({ name: 'pi', source: 'AI_AGENT' })
  expect(getDrivingAgent({ ...pane, AGENTLANE_AGENT: 'hermes' }).name).toBe('hermes')
})

test.each([
  [{ AI_AGENT: 'false' }, 'AI_AGENT', 'its value names no agent'],
  [{ AI_AGENT: 'kilo', KILO_TERMINAL: '1' }, 'AI_AGENT', "inherited by that agent's terminal pane"],
  [{ OPENCODE: '1', OPENCODE_TERMINAL: '1' }, 'OPENCODE', 'OPENCODE_TERMINAL is set'],
  [{ AGENT_DISPLAY_OUT: 'x' }, 'AGENT_DISPLAY_OUT', 'counts only together with AGENT_CONTEXT_OUT'],
  [{ CODEX_THREAD_ID: 'x' }, 'CODEX_THREAD_ID', expect.stringContaining('weakMarkers')],
  [{ AGENT: 'linux-3' }, 'AGENT', 'its value is not the one that an agent sets'],
])('explains why %j does not count', (env, variable, reason) => {
  expect(explainEnvironment(env)).toEqual({ seen: [], ignored: [{ variable, reason }] })
})

test('does not list a variable as ignored when one of its rows matches', () => {
  expect(explainEnvironment({ AGENT: 'goose' })).toEqual({ seen: [{ variable: 'AGENT', agent: 'goose' }], ignored: [] })
})
