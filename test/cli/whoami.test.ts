import { expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'

const NESTED = { AI_AGENT: 'claude-code_2-2-0_agent', OZ_RUN_ID: 'run-secret', ANTHROPIC_API_KEY: 'key-secret' }

test.concurrent.each([
  [[], { GEMINI_CLI: '1' }, 0, 'gemini (from GEMINI_CLI)\n'],
  [[], NESTED, 0, 'claude 2.2.0 (from AI_AGENT; also warp)\n'],
  [[], { AGENTLANE_AGENT: '\u001b[2Jship' }, 0, 'other "2Jship" (from AGENTLANE_AGENT)\n'],
  [[], { TERM_PROGRAM: 'WarpTerminal' }, 1, 'no agent\n'],
  [['--json'], { GEMINI_CLI: '1' }, 0, '{"name":"gemini","source":"GEMINI_CLI"}\n'],
  [['--json'], {}, 1, 'null\n'],
  [['--json', '--explain'], {}, 1, '{"seen":[],"ignored":[]}\n'],
  [['--explain'], {}, 1, 'no agent\n\nMarkers seen:\n  none\n\nIgnored on purpose:\n  none\n'],
])('whoami %j in %j', async (flags, env, code, stdout) => {
  expect(await runCli(['whoami', ...flags], { env })).toEqual({ code, stdout, stderr: '' })
})

test('--explain names variables and never shows their values', async () => {
  const { stdout } = await runCli(['whoami', '--explain'], { env: NESTED })
  expect(stdout.split('\n').slice(2)).toEqual([
    'Markers seen:',
    '  AI_AGENT           claude',
    '  OZ_RUN_ID          warp',
    '',
    'Ignored on purpose:',
    '  ANTHROPIC_API_KEY  a setting that a person exports',
    '',
  ])
  const json = await runCli(['whoami', '--explain', '--json'], { env: NESTED })
  expect(JSON.parse(json.stdout)).toMatchObject({ name: 'claude', ignored: [{ variable: 'ANTHROPIC_API_KEY' }] })
  expect(json.stdout).not.toContain('secret')
})
