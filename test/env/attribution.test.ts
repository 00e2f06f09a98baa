import fc from 'fast-check'
import { expect, test } from 'vitest'
import { agentProperties, withAgentParams, withAgentUserAgent } from '../../src/env/index.ts'

const CODEX = { name: 'codex', source: 'CODEX_CI' }
const UNKNOWN = { name: 'other', source: 'AI_AGENT', version: '2', markers: ['other', 'warp'], otherValue: 'ship' }

test('without an agent nothing changes', () => {
  expect(agentProperties(undefined)).toStrictEqual({})
  expect(withAgentUserAgent(' cli/1 ', undefined)).toBe(' cli/1 ')
  expect(withAgentParams('HTTPS://Example.com?utm_content=a b', undefined)).toBe('HTTPS://Example.com?utm_content=a b')
  expect(withAgentParams(new URL('https://example.com/in'), undefined)).toBe('https://example.com/in')
})

test('telemetry has a field for each fact, and no others', () => {
  expect(agentProperties(CODEX)).toStrictEqual({ agent: 'codex', agent_source: 'CODEX_CI' })
  expect(agentProperties(UNKNOWN)).toStrictEqual({
    agent: 'other',
    agent_source: 'AI_AGENT',
    agent_version: '2',
    agent_markers: ['other', 'warp'],
    agent_other_value: 'ship',
  })
})

test.each([
  ['cli/1 (linux; x64)', CODEX, 'cli/1 (linux; x64) agent/codex'],
  ['cli/1', UNKNOWN, 'cli/1 agent/other'],
  ['cli/1 agent/codex node/20', CODEX, 'cli/1 agent/codex node/20'],
  ['cli/1 agent/claude node/20', CODEX, 'cli/1 node/20 agent/codex'],
  ['cli/1 agent/claudeai', { name: 'claude' }, 'cli/1 agent/claude'],
  ['build-agent/codex', CODEX, 'build-agent/codex agent/codex'],
  ['agent/1.0', CODEX, 'agent/1.0 agent/codex'],
  ['', CODEX, 'agent/codex'],
])('the User-Agent %j gets one token', (userAgent, agent, expected) => {
  expect(withAgentUserAgent(userAgent, agent)).toBe(expected)
  expect(withAgentUserAgent(expected, agent)).toBe(expected)
})

test.each([
  ['https://example.com/in', CODEX, 'https://example.com/in?utm_content=codex'],
  [new URL('https://example.com/in?'), CODEX, 'https://example.com/in?utm_content=codex'],
  ['/in?to=%2Fa%20b&flag&x=~#/step?n=1', CODEX, '/in?to=%2Fa%20b&flag&x=~&utm_content=codex#/step?n=1'],
  ['/in#a?b', UNKNOWN, '/in?utm_content=other&utm_term=ship#a?b'],
  ['/in?utm_content=ad&utm_term=shoes', CODEX, '/in?utm_content=ad&utm_term=shoes'],
  ['/in?a=1&utm_content=ad#top', UNKNOWN, '/in?a=1&utm_content=ad#top'],
  ['/in?utm_term=shoes&utm_contents=1', UNKNOWN, '/in?utm_term=shoes&utm_contents=1&utm_content=other'],
  ['/in', { ...UNKNOWN, otherValue: 'a&admin=1' }, '/in?utm_content=other&utm_term=aadmin1'],
])('the login URL %s carries the agent, and keeps the caller’s own parameters', (url, agent, expected) => {
  expect(withAgentParams(url, agent)).toBe(expected)
  expect(withAgentParams(expected, agent)).toBe(expected)
})

test('any URL keeps its other parts', () => {
  const property = fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (text) => {
    const [before, after] = [new URL(text), new URL(withAgentParams(text, CODEX))]
    expect([...after.searchParams]).toEqual([...before.searchParams, ['utm_content', 'codex']])
    expect([after.origin, after.pathname, after.hash]).toEqual([before.origin, before.pathname, before.hash])
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
})
