import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { browserRequestKind } from '../../src/detect/browser.ts'
import { DETECTION_HEADERS } from '../../src/detect/headers.ts'
import { BOT_USER_AGENTS, getRequestAgent, isAIAgent } from '../../src/detect/index.ts'
import { listen, send } from '../support/http.ts'
import { PEOPLE } from './people.ts'
import { ANDROID, CHROME, crawler, IPHONE } from './samples.ts'

const NAVIGATION = { 'sec-fetch-mode': 'navigate', 'sec-fetch-dest': 'document', 'accept-language': 'en' }
const NODE_FETCH = { 'sec-fetch-mode': 'cors', 'accept-language': '*' }

const agentOf = (userAgent, headers = {}, options = undefined) =>
  getRequestAgent({ headers: new Headers({ 'user-agent': userAgent, ...headers }) }, options)

describe('people', () => {
  test.each(PEOPLE)('%s', (userAgent) => {
    for (const headers of [{}, { 'accept-language': 'de' }, { ...NODE_FETCH, 'accept-language': 'de' }, NAVIGATION]) {
      expect(agentOf(userAgent, headers)).toBeUndefined()
    }
  })

  test('whatever their phone is called', () => {
    const word = fc.constantFrom(
      'Bot',
      'Agent',
      'Fetch',
      'Crawler',
      'Spider',
      'Search',
      'Gemini',
      'Cursor',
      'AI',
      'User',
      'X',
      '5G',
    )
    const model = fc.tuple(fc.array(word, { minLength: 1 }), fc.constantFrom(' ', '-', '_', ''))
    fc.assert(
      fc.property(model, ([words, gap]) => !agentOf(ANDROID.replace('; K', `; ${words.join(gap)}`))),
      { seed: 1 },
    )
  })
})

describe('a catalogued token', () => {
  test('names an agent that drives a browser', () => {
    expect(agentOf(`${CHROME}; Manus-User/1.0`, NAVIGATION)).toMatchObject({ name: 'manus', purpose: 'browser' })
  })

  test('wins over Signature-Agent', () => {
    expect(agentOf('GPTBot/1.3', { 'signature-agent': '"https://chatgpt.com"' })).toEqual({
      name: 'gptbot',
      operator: 'OpenAI',
      purpose: 'training',
      method: 'ua-match',
    })
  })

  test('wins over a brand in the same string', () => {
    expect(agentOf('OpenAI ClaudeBot/1.0').name).toBe('claudebot')
  })

  test('is not the start of a version', () => {
    expect(agentOf('Backup agent/v0.3.1').name).toBe('backup')
  })

  test("as a brand, counts on Node's fetch and not in a browser", () => {
    expect(agentOf('Cursor/3.0', NODE_FETCH).name).toBe('cursor')
    expect(agentOf('Cursor/3.0', NAVIGATION)).toBeUndefined()
  })

  test.each([
    'Reader/1.0 (+https://www.bard.edu/)',
    'Reader/1.0 (+https://example.com/blog/cursor)',
    'Reader/1.0 (+https://thank-you.com)',
    'Reader/1.0 (devin@example.com)',
    'Mozilla/5.0 (compatible; Googlebot/2.1; Gemini)',
    'Gemini RSS reader',
  ])("is not somebody else's word: %s", (userAgent) => {
    expect(agentOf(userAgent)).toBeUndefined()
  })

  test.each(['my-agent/pi', 'acme agent/pilot', 'acme agent/1.0'])('is not in %s', (userAgent) => {
    expect(agentOf(userAgent).method).toBe('heuristic')
  })
})

describe('Signature-Agent', () => {
  test.each([
    ['"https://chatgpt.com"', 'chatgpt'],
    ['"https://ChatGPT.com:443/"', 'chatgpt'],
    ['https://chatgpt.com', 'chatgpt'],
    ['chatgpt.com', 'chatgpt'],
    ['g="https://agent.bot.goog"', 'google-agent'],
    ['a="https://example.com", b="https://chatgpt.com";type=directory', 'chatgpt'],
    ['"https://chatgpt.com.example.net"', undefined],
    ['"https://notchatgpt.com"', undefined],
    ['"https://chatgpt.com@example.net"', undefined],
    ['"https://chatgpt.com:443@example.net"', undefined],
    ['"https://example.net/chatgpt.com"', undefined],
    ['"https://example.net/?a,https://chatgpt.com"', undefined],
    ['"https://example.net";via="https://chatgpt.com"', undefined],
    ['chatgpt.com="https://example.net"', undefined],
    [`${' '.repeat(2029)}"https://chatgpt.com.example.net"`, undefined],
  ])('%s', (header, name) => {
    const agent = getRequestAgent({ 'user-agent': CHROME, ...NAVIGATION, 'signature-agent': header })
    expect(agent && [agent.name, agent.method]).toEqual(name && [name, 'signature-agent'])
  })
})

describe('the heuristic', () => {
  test.each([
    ['fieldnote-agent/0.3', 'fieldnote-agent'],
    ['MyBot/1.0', 'mybot'],
    ['DeepResearch/2', 'deepresearch'],
    ['operator-agent/1.0', 'operator-agent'],
    ['Lantern Web Crawler 2', 'lantern'],
    ['Lantern/1.0 (+https://example.com/bot)', 'lantern'],
    ['python-httpx/0.28 docs-fetcher/1.0', 'docs-fetcher'],
    ['node-fetch/3.3 quill-agent/1.0', 'quill-agent'],
    ['quill-agent/1.0.0-preview.2 (feedback: quill@example.com)', 'quill-agent'],
    ['embedding-crawler/1 (+https://quill.herokuapp.com)', 'embedding-crawler'],
    ['Lantern-AI/1.0', 'lantern-ai'],
    ['LanternAI/1.0', 'lanternai'],
    ['AIReader/2', 'aireader'],
    ['Lantern AI', 'lantern'],
    ['lantern-mcp/0.4', 'lantern-mcp'],
    ['lantern-llm-reader/0.4', 'lantern-llm-reader'],
    ['MistralLantern/1.0', 'mistrallantern'],
    ['Claude-Lantern/1.0', 'claude-lantern'],
    ['Lantern/1.0 (+https://lantern.ai/)', 'lantern'],
    [`${CHROME}; Lantern/1.0; +https://lantern.ai`, 'lantern'],
    [`${CHROME}; Lantern-User/1.0`, 'lantern-user'],
    [`${ANDROID}; Lanternspider`, 'lanternspider'],
    [crawler('Lantern-User'), 'lantern-user'],
    [crawler('Lantern-Extended'), 'lantern-extended'],
    // A sign of an agent outweighs a hint at another job.
    ['price-research-agent/1.0', 'price-research-agent'],
    ['ShopGPTBot/1.0', 'shopgptbot'],
    [crawler('Baidu-AI-Spider'), 'baidu-ai-spider'],
    [crawler('GoogleAgent-Lantern'), 'googleagent-lantern'],
    [crawler('LanternBot'), 'lanternbot'],
    [`${CHROME} LanternBot/1.0`, 'lanternbot'],
    [`${ANDROID} (compatible; LanternBot/1.0)`, 'lanternbot'],
  ])('takes %s for an agent', (userAgent, name) => {
    for (const headers of [{}, NODE_FETCH]) {
      expect(agentOf(userAgent, headers)).toEqual({ name, purpose: 'unknown', method: 'heuristic' })
    }
  })

  test.each([NAVIGATION, { 'sec-fetch-mode': 'cors' }, { 'sec-fetch-dest': 'image' }])('yields to %j', (headers) => {
    expect(agentOf('LanternBot/1.0', headers)).toBeUndefined()
  })

  test("does not take Node's fetch for a browser when its caller sets a language, as Cline does", () => {
    const headers = { ...NODE_FETCH, 'accept-language': 'en-US,en;q=0.9' }
    expect(agentOf('Mozilla/5.0 (compatible; AgentBot/1.0)', headers).name).toBe('agentbot')
    expect(agentOf(`${CHROME} LanternBot/1.0`, headers)).toBeUndefined()
  })

  test("yields to a language only in a browser's string", () => {
    expect(agentOf(`${CHROME} LanternBot/1.0`, { 'accept-language': 'fr' })).toBeUndefined()
    expect(agentOf('LanternBot/1.0', { 'accept-language': 'fr' }).method).toBe('heuristic')
  })

  test.each([
    'Googlebot Bingbot YandexBot Baiduspider DuckDuckBot Slurp MSNBot Applebot PetalBot Bravebot GoogleOther',
    'Facebot Twitterbot LinkedInBot WhatsApp TelegramBot Slackbot Discordbot redditbot Pinterestbot',
    'Pingdom.com_bot UptimeRobot NewRelicbot DatadogAgent StatuspageBot Site24x7Bot',
    'node-fetch undici make-fetch-happen node-superagent Botocore elasticsearch-py curl python-requests Scrapy',
  ])('leaves known bots and libraries alone: %s', (line) => {
    expect(line.split(' ').filter((name) => agentOf(name) || agentOf(crawler(name)))).toEqual([])
  })

  test.each([
    'LanternUptimeBot/1.0',
    'lantern-monitoring-agent/2',
    'LanternBot/1.0 (link preview)',
    'Lantern Feed Fetcher (3 subscribers)',
    'LanternSEOBot/1.0',
    'LanternBot/1.0 (+https://example.com/backlink-checker)',
    'LanternBot/1.0 (an independent search engine)',
    'Lantern Security Scanner bot',
    'YandexLanternBot/3.0',
    'Lanternbot-Google',
    'Google-Lantern-Crawler',
    'Lanterncast/2.1 (episode fetcher)',
    'LanternBot/1.0 (+https://lantern.fm/)',
    'LanternConsentBot/1.0',
    'LanternAdBot/1.0',
    'Lantern contextual crawler',
    'lantern-dependency-bot/3',
    'LanternWatchBot/1.0',
    'LanternBot/1.0 (SSL expiry alerts)',
    `${CHROME} LanternPriceBot/1.0`,
    'Mozilla/4.0 (compatible; LanternBot/1.0)',
    'Lantern AI uptime bot',
    'Mozilla/5.0 (compatible; bingbot/2.0; Copilot)',
  ])('tells the unlisted %s by its job', (userAgent) => {
    expect(agentOf(userAgent)).toBeUndefined()
  })
})

describe('a sign of AI', () => {
  test.each([
    'Lantern/1.0 (AIX 7.2)',
    'THAI-Lantern/1.0',
    'Lantern/1.0 (en-AI)',
    'fulfillment-service/2.0',
    'Lantern/1.0 (claude@example.com)',
    'Lantern/1.0 (+https://example.com/blog/ai)',
    'Lantern/1.0 (+https://lantern.airport.example)',
    'HomeAssistant/2026.1 aiohttp/3.12',
    'coherent-storage/1.0',
  ])('is not in %s', (userAgent) => {
    expect(agentOf(userAgent)).toBeUndefined()
  })

  test("never makes an agent of a person's app or browser, even over plain HTTP", () => {
    const name = fc.constantFrom('Lantern AI', 'LanternAI', 'LanternGPT', 'Claude', 'DeepSeek', 'Grok', 'Lantern-User')
    const address = fc.constantFrom('', ' (+https://lantern.ai)', ' (help@lantern.ai)')
    const browser = fc.constantFrom(CHROME, ANDROID, IPHONE)
    const holds = (base: string, app: string, contact: string): boolean =>
      !agentOf(`${base} ${app}/1.0${contact}`, { 'accept-language': 'en' }) &&
      !agentOf(`${app}/1.0 (Windows NT 10.0)`, { 'accept-language': 'en' })
    fc.assert(fc.property(browser, name, address, holds), { seed: 4, numRuns: 300 })
  })
})

describe('additionalBotUserAgents', () => {
  const options = { additionalBotUserAgents: ['', ' ', 'Lantern'] }

  test.each(['Lantern/1', 'x LANTERN/1', 'LanternPro/1', `${CHROME} Lantern`])('matches %s', (userAgent) => {
    expect(agentOf(userAgent, NAVIGATION, options)).toEqual({ name: 'Lantern', purpose: 'unknown', method: 'ua-match' })
  })

  test.each([CHROME, 'jackolantern/1'])('does not match %s', (userAgent) => {
    expect(agentOf(userAgent, {}, options)).toBeUndefined()
  })

  test('is not remembered between calls', () => {
    expect([options, undefined].map((given) => agentOf('Lantern/9', {}, given)?.name)).toEqual(['Lantern', undefined])
  })

  test.each(['Lantern', [/Lantern/]])('refuses %s', (wrong) => {
    expect(() => agentOf(CHROME, {}, { additionalBotUserAgents: wrong })).toThrow(/^additionalBotUserAgents: /)
  })
})

describe('forms of request', () => {
  const headers = { 'user-agent': 'GPTBot/1.3' }

  test.each([
    ['Request', new Request('http://localhost/', { headers })],
    ['Headers', new Headers(headers)],
    ['Map', { headers: new Map(Object.entries(headers)) }],
    ['record', headers],
    ['record in a request', { headers }],
    ['mixed case', { headers: { 'User-Agent': 'GPTBot/1.3' } }],
    ['array value', { headers: { 'user-agent': ['GPTBot/1.3'] } }],
    ['headers called get and headers', { ...headers, get: 'x', headers: ['y'] }],
  ])('%s', (_, request) => {
    expect(isAIAgent(request)).toEqual({ detected: true, method: 'ua-match' })
  })

  test("Node's own request, sent by Node's own fetch", async () => {
    const { url, close } = await listen((req, res) => res.end(JSON.stringify([req, req.headers].map(isAIAgent))))
    const guessed = await (await fetch(url, { headers: { 'user-agent': 'quill-agent/1' } })).json()
    const none = JSON.parse((await send(url, '/')).text)
    await close()
    expect(guessed).toEqual(Array(2).fill({ detected: true, method: 'heuristic' }))
    expect(none).toEqual(Array(2).fill({ detected: false, method: null }))
  })

  test.each([undefined, null, 'GPTBot'])('%s is refused in one line', (wrong) => {
    expect(() => isAIAgent(wrong)).toThrow(/^expected a request or its headers/)
  })
})

test('only the first 2 KiB of a User-Agent are read', () => {
  expect(agentOf(`${'x '.repeat(1000)}GPTBot${' x'.repeat(100_000)}`).name).toBe('gptbot')
  expect(agentOf(`${'x '.repeat(1024)}GPTBot`)).toBeUndefined()
})

test('on any headers, both functions agree, give a safe name and read only the listed headers', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(CHROME, ' ', 'bot', '"', ...BOT_USER_AGENTS))
  const value = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''))
  const record = fc.dictionary(fc.constantFrom(...DETECTION_HEADERS), value)
  const holds = (values) => {
    const get = (name) => {
      expect(DETECTION_HEADERS).toContain(name)
      return values[name]
    }
    const agent = getRequestAgent({ headers: { get } })
    expect(isAIAgent({ headers: { get } })).toEqual({ detected: Boolean(agent), method: agent?.method ?? null })
    if (agent) expect(agent.name).toMatch(/^[\w.-]{1,64}$/)
  }
  fc.assert(fc.property(record, holds), { seed: 2, numRuns: 1000 })
})

test.each([
  [NAVIGATION, 'navigation'],
  [{ 'sec-fetch-mode': 'navigate', 'sec-fetch-dest': 'iframe' }, 'navigation'],
  [{ 'sec-fetch-mode': 'cors', 'sec-fetch-dest': 'empty' }, 'subresource'],
  [{ 'sec-fetch-mode': 'no-cors' }, 'subresource'],
  [NODE_FETCH, undefined],
  [{ ...NODE_FETCH, 'accept-language': 'en' }, undefined],
  [{}, undefined],
])('browserRequestKind(%j) is %s', (headers, kind) => {
  expect(browserRequestKind(new Headers(headers))).toBe(kind)
})
