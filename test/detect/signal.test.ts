import { expect, test } from 'vitest'
import { detectLlmSignal, isLlmRequest } from '../../src/detect/index.ts'
import { PEOPLE } from './people.ts'
import { crawler } from './samples.ts'

const suffix = (originalPath) => ({ type: 'md-suffix', originalPath })
const accept = (quality) => ({ type: 'accept-header', quality })
const bot = (botName) => ({ type: 'user-agent', botName })

test.each([
  [['/pricing.md', 'text/markdown', 'GPTBot'], suffix('/pricing')],
  [['/.md', null, null], suffix('/')],
  [['.md', null, null], suffix('/')],
  [['/a/index.md', null, null], suffix('/a/index')],
  [['/a.mdx', null, null], null],
  [['/a', 'text/markdown', 'GPTBot'], accept(1)],
  [['/a', 'text/html, text/markdown;q=0.1', null], accept(0.1)],
  [['/a', 'text/x-markdown', undefined], accept(1)],
  [['/a', 'text/markdown;q=0', null], null],
  [['/a', 'text/markdown;q=0', 'ccbot/2.0'], bot('CCBot')],
  [['/a', '*/*', crawler('ChatGPT-User')], bot('ChatGPT-User')],
  [['/a', null, 'acme/1.0 agent/claude'], bot('agent/claude')],
  [['/a', null, 'quill-agent/1.0'], null],
  [['/a', null, 'QuillPro/1.0', { additionalBotUserAgents: ['Quill'] }], bot('Quill')],
  [['/a', null, 'GPTBot Quill', { additionalBotUserAgents: ['Quill'] }], bot('GPTBot')],
  [['/a.md', null, 'GPTBot', { enableMdSuffix: false }], bot('GPTBot')],
  [['/a', null, 'GPTBot Quill', { enableUserAgentDetection: false, additionalBotUserAgents: ['Quill'] }], null],
])('%j gives %j', (args, signal) => {
  expect(detectLlmSignal(...args)).toEqual(signal)
  expect(isLlmRequest(...args)).toBe(signal !== null)
})

test("a person's User-Agent is no signal", () => {
  expect(PEOPLE.filter((userAgent) => isLlmRequest('/', 'text/html,*/*;q=0.8', userAgent))).toEqual([])
})
