import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import crawlers from 'crawler-user-agents'
import { build } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { agentsPage } from '../../scripts/agents-table.mjs'
import { CATALOG } from '../../src/detect/catalog/index.ts'
import { BOT_USER_AGENTS, detectLlmSignal, getRequestAgent, isAIAgent } from '../../src/detect/index.ts'
import { CANONICAL_AGENT_NAMES, withAgentUserAgent } from '../../src/env/index.ts'
import { PEOPLE } from './people.ts'
import { ANDROID, CHROME, IPHONE, SAMPLES } from './samples.ts'

const agentOf = (userAgent) => getRequestAgent({ 'user-agent': userAgent })
const tokenOf = (userAgent) => detectLlmSignal('/', null, userAgent)?.botName

describe('each row', () => {
  test.each(CATALOG)('$name ($purpose) has a sample for each token', (row) => {
    const { name, operator, purpose, tokens = [], brands = [] } = row
    const samples = SAMPLES[purpose][name] ?? []
    expect(samples).not.toEqual([])
    expect(samples.map(tokenOf)).toEqual(expect.arrayContaining([...tokens, ...brands]))
    for (const sample of samples) expect(agentOf(sample)).toEqual({ name, operator, purpose, method: 'ua-match' })
  })

  test('is there once, with a plain name and a source', () => {
    const keys = CATALOG.map(({ purpose, name }) => `${purpose} ${name}`)
    const sampled = Object.entries(SAMPLES).flatMap(([purpose, rows]) =>
      Object.keys(rows).map((n) => `${purpose} ${n}`),
    )
    expect(keys.toSorted()).toEqual(sampled.toSorted())
    for (const { name, source } of CATALOG) {
      expect(name).toMatch(/^[a-z][a-z\d-]*$/)
      expect(source).toMatch(/^https:\/\/|^docs\//)
    }
  })
})

describe('tokens', () => {
  const products = CATALOG.flatMap((agent) => agent.tokens ?? [])
  const brands = CATALOG.flatMap((agent) => agent.brands ?? [])

  test('are distinct, and begin and end with a letter or digit', () => {
    expect(new Set(BOT_USER_AGENTS.map((token) => token.toLowerCase())).size).toBe(BOT_USER_AGENTS.length)
    for (const token of BOT_USER_AGENTS) expect(token).toMatch(/^[a-z\d].*[a-z\d]$/i)
  })

  test('match alone, in any case', () => {
    for (const token of BOT_USER_AGENTS) {
      expect([token, token.toUpperCase(), token.toLowerCase()].map(tokenOf)).toEqual([token, token, token])
    }
  })

  test('do not match inside a longer word', () => {
    expect(BOT_USER_AGENTS.filter((token) => [`x${token}`, `${token}x`].map(tokenOf).includes(token))).toEqual([])
  })

  test('are too narrow to occur in a browser, even as part of a word', () => {
    const browsers = PEOPLE.join('\n').toLowerCase()
    expect(products.filter((token) => browsers.includes(token.toLowerCase()))).toEqual([])
  })

  test.each(brands)('the brand %s does not count as an app, an editor or a phone', (brand) => {
    const people = [
      `${IPHONE} ${brand}/1.2026.1`,
      `${CHROME} ${brand}/1.0`,
      CHROME.replace('Chrome/', `${brand}/3.0.1 Electron/39.0.0 Chrome/`),
      ANDROID.replace('; K', `; ${brand} Pro Build/TP1A`),
      `${brand}/12 CFNetwork/3826.500.131 Darwin/24.5.0`,
    ]
    expect(people.filter(agentOf)).toEqual([])
  })

  test.each([
    'ClaudeBot Claude-SearchBot Claude-User anthropic-ai Claude-Web ChatGPT GPTBot OAI-SearchBot OpenAI Gemini Bard',
    'Google-CloudVertexBot Google-Extended meta-externalagent meta-externalfetcher meta-webindexer Perplexity YouBot',
    'you.com DeepSeekBot Cursor GitHub-Copilot Codeium Tabnine Sourcegraph cohere-ai Bytespider Amazonbot AI2Bot',
    'Diffbot omgili omgilibot ChatGPT-User PerplexityBot Applebot-Extended CCBot Claude-SearchTool',
  ])("include Vercel's and next-geo's: %s", (line) => {
    expect(BOT_USER_AGENTS).toEqual(expect.arrayContaining(line.split(' ')))
  })
})

describe('agentlane/env', () => {
  test.each(CANONICAL_AGENT_NAMES)('a CLI that %s drives is known by that name', (name) => {
    for (const own of ['acme/1.0', '', 'OpenAI/JS 6.0.0', 'uptime-cli/2 (android arm64)']) {
      expect(agentOf(withAgentUserAgent(own, { name, source: 'AI_AGENT' }))).toMatchObject({ name, method: 'ua-match' })
    }
  })

  test('knows every agent that the catalog says it knows', () => {
    const names = CATALOG.filter((agent) => agent.shell).map((agent) => agent.name)
    expect(names.toSorted()).toEqual(CANONICAL_AGENT_NAMES.toSorted())
  })
})

describe('crawler-user-agents', () => {
  const instances = (keep) => crawlers.filter(({ tags = [] }) => keep(tags)).flatMap((entry) => entry.instances)

  test('its AI crawlers are all found', () => {
    const ai = instances((tags) => tags.includes('ai-crawler'))
    expect(ai.length).toBeGreaterThan(0)
    expect(ai.filter((userAgent) => !agentOf(userAgent))).toEqual([])
  })

  test('its other bots are not guessed to be agents, but for placeholder names', () => {
    const guessed = instances((tags) => !tags.includes('ai-crawler')).filter(
      (userAgent) => isAIAgent({ 'user-agent': userAgent }).method === 'heuristic',
    )
    expect(guessed.filter((userAgent) => !/\b(?:my|test|research)-?(?:bot|crawler)/i.test(userAgent))).toEqual([])
  })
})

describe('generated files', () => {
  test('src/detect/other-bots.ts is current, and the catalog lacks no AI crawler', () => {
    const report = execFileSync(process.execPath, ['scripts/refresh-bots.mjs', '--check'], { encoding: 'utf8' })
    expect(report).toContain('; 0 AI crawlers missing')
  })

  test('docs/agents.md is current', () => {
    const unpadded = (text) => text.replace(/ +/g, ' ').replace(/-{3,}/g, '---').replace(/\r/g, '')
    expect(unpadded(readFileSync('docs/agents.md', 'utf8'))).toBe(unpadded(agentsPage(CATALOG)))
  })
})

test('agentlane/detect bundles to at most 15 kB gzipped', async () => {
  const { outputFiles } = await build({
    entryPoints: ['src/detect/index.ts'],
    bundle: true,
    minify: true,
    write: false,
  })
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(15_000)
})
