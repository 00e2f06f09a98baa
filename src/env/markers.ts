import type { CanonicalAgentName } from './names.ts'

/** The conditions under which a variable counts. Without `is`, any non-empty value counts. */
export interface Conditions {
  /** The required value. If it is a pattern, its first group captures the agent's version. */
  is?: string | RegExp
  /** A variable that must be set as well. */
  and?: string
  /** Variables that must not be set. They also cancel an `AI_AGENT` that names this agent. */
  unless?: readonly string[]
  /** The variable that holds the agent's version. */
  version?: string
  /** A person's shell can carry it, so it counts only with `weakMarkers`. */
  weak?: true
}

/** A variable and the agent that it identifies. If no agent is given, the variable's value is the agent's name. */
export type Marker = readonly [variable: string, agent?: CanonicalAgentName, conditions?: Conditions]

const ON: Conditions = { is: '1' }
const TRUE: Conditions = { is: 'true' }

/** These outrank every marker and an MCP client. The `override` option replaces them. */
export const OVERRIDES: readonly Marker[] = [['AGENTLANE_AGENT'], ['NETLIFY_AGENT']]

/**
 * Precedence is the order of the rows. Before you add one, confirm in the agent's source or docs that only its own
 * commands carry the variable. A new agent also needs its name in names.ts, and `shell: true` in detect/catalog.
 */
export const MARKERS: readonly Marker[] = [
  // Set by the process that runs the command, so they name the innermost agent.
  ['CODEX_CI', 'codex', { is: '1', version: 'CODEX_VERSION' }],
  ['GEMINI_CLI', 'gemini', ON],
  ['COPILOT_CLI', 'copilot', ON],
  ['COPILOT_AGENT_SESSION_ID', 'copilot'],
  // OpenCode and its fork Kilo Code, which sets OPENCODE too, each have a terminal pane in which a person types.
  ['KILO', 'kilo', { is: '1', unless: ['KILO_TERMINAL'] }],
  ['OPENCODE', 'opencode', { is: '1', unless: ['OPENCODE_TERMINAL', 'KILO'] }],
  ['AGENT_DISPLAY_OUT', 'kiro', { and: 'AGENT_CONTEXT_OUT' }],

  ['AI_AGENT'],

  // Inherited by everything that a session starts, other agents included.
  ['COPILOT_AGENT', 'copilot', ON],
  ['CURSOR_AGENT', 'cursor', ON],
  ['CLINE_ACTIVE', 'cline', TRUE],
  ['AGENT', 'amp', { is: 'amp' }],
  ['CLAUDE_CODE_CHILD_SESSION', 'claude', ON],
  ['GOOSE_TERMINAL', 'goose', ON],
  ['AGENT', 'goose', { is: 'goose' }],
  ['QWEN_CODE', 'qwen', ON],
  ['AUGMENT_AGENT', 'auggie', ON],
  ['ANTIGRAVITY_AGENT', 'antigravity', ON],
  ['CRUSH', 'crush', ON],
  ['AGENT', 'crush', { is: 'crush' }],
  ['PI_CODING_AGENT', 'pi', TRUE],
  ['ROO_ACTIVE', 'roo', TRUE],
  ['ROO_CLI_RUNTIME', 'roo', ON],
  // A command that a person types into OpenClaw has the value "tui-local".
  ['OPENCLAW_SHELL', 'openclaw', { is: 'exec' }],
  ['TRAE_AI_SHELL_ID', 'trae'],
  // Amazon Q appends itself to whatever AWS has put there.
  ['AWS_EXECUTION_ENV', 'amazonq', { is: /AmazonQ-For-CLI(?: Version\/(\S+))?/ }],
  // Any other value is a person's choice of profile for Grok Build.
  ['GROK_AGENT', 'grok', ON],
  // Source: the release notes of VS Code 1.121, which give no value.
  ['VSCODE_AGENT', 'copilot', { is: /^(?!0$|false$)./i }],
  // Source: the detectors of Vercel, Auth0 and GitButler. Other roles host a person's extensions.
  ['CURSOR_EXTENSION_HOST_ROLE', 'cursor', { is: 'agent-exec' }],
  // Source: openai/codex, codex-rs/core/src/spawn.rs. Any other CODEX_SANDBOX is a script's own setting.
  ['CODEX_SANDBOX', 'codex', { is: 'seatbelt' }],
  ['CODEX_SANDBOX_NETWORK_DISABLED', 'codex', ON],
  // Source: NousResearch/hermes-agent, gateway/run.py. Its desktop app has a terminal pane.
  ['HERMES_AGENT', 'hermes', { is: 'true', unless: ['HERMES_DESKTOP_TERMINAL'] }],
  // Source: deepseek-ai/deepseek-harness, packages/shell/shell-env.
  ['DSH_SHELL', 'deepseek-harness', ON],
  // Source: Junie's launcher script, which exports it just before it starts the agent.
  ['JUNIE_SHIM_PATH', 'junie'],
  // Source: the detector of Databricks.
  ['AMP_CURRENT_THREAD_ID', 'amp'],
  // Source: the detector of Auth0.
  ['ANTIGRAVITY_CONVERSATION_ID', 'antigravity'],
  // Source: the detectors of GitButler and huggingface.js.
  ['CLAUDE_CODE_IS_COWORK', 'claude', ON],
  // Source: the bashrc of a Replit workspace. The Run button's value is "workflow", and a person's shell has none.
  ['REPLIT_MODE', 'replit', { is: 'agent' }],

  ['CLAUDECODE', 'claude', { and: 'CLAUDE_CODE_ENTRYPOINT', weak: true }],
  ['CODEX_THREAD_ID', 'codex', { weak: true }],
  // Source: the detector of Auth0.
  ['CLAUDE_CODE_SESSION_ID', 'claude', { weak: true }],
  // Wrappers around Codex set it, but installers also tell people to export it to choose their agent.
  ['AGENT', 'codex', { is: 'codex', weak: true }],

  // Warp runs other agents, and the one inside a run is the more specific answer.
  ['OZ_RUN_ID', 'warp'],
  ['WARP_RUN_ID', 'warp'],
  // Source: omnigent-ai/omnigent, omnigent/runner/identity.py. It runs other agents too. The terminals of a session
  // inherit the variable, and a person can type in those.
  ['OMNIGENT', 'omnigent', { is: '1', weak: true }],
]
