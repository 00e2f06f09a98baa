// --robots and --ranges.
import { describe, expect, test } from 'vitest'
import { readRanges } from '../../src/report/ranges.ts'
import { readRobotsFile } from '../../src/report/robots.ts'
import {
  CHATGPT,
  CHROME,
  CLAUDE,
  combined,
  countsOf,
  GPTBOT,
  hit,
  reportOn,
  reportOnHits,
  UNLISTED,
  write,
} from './traffic.ts'

describe('--robots', () => {
  const ROBOTS =
    '\ufeffUser-agent: *\r\nDisallow: /staff/\r\n\r\nuser-agent: gptbot\r\nDisallow: /\r\nAllow: /staff/\r\n'
  const check = (text) => readRobotsFile(write({ 'robots.txt': text })[0])

  test.each([
    [GPTBOT, '/a', true],
    [GPTBOT, '/staff/a', false],
    [GPTBOT, '/robots.txt', false],
    [CHATGPT, '/staff/a', true],
    [CHATGPT, '/a', false],
    [UNLISTED, '/staff/a', true],
    [CLAUDE, '/staff/a', false],
    [CHROME, '/staff/a', false],
  ])('%s at %s ignored it: %s', async (userAgent, path, ignored) => {
    const { ignoredRobots } = await reportOnHits([hit(path, { userAgent })], { isDenied: await check(ROBOTS) })
    expect(ignoredRobots).toEqual(ignored ? [{ name: expect.any(String), path, requests: 1 }] : [])
  })

  test('an empty file allows everything, and a page in its place is refused', async () => {
    expect(
      (await reportOnHits([hit('/a', { userAgent: GPTBOT })], { isDenied: await check('') })).ignoredRobots,
    ).toEqual([])
    await expect(check('<!doctype html><title>Lost</title>')).rejects.toThrow('is no robots.txt')
  })
})

describe('--ranges', () => {
  const check = (owner, text) => readRanges([`${owner}=${write({ list: text })[0]}`])
  const from = (address, userAgent = GPTBOT) => hit('/a', { address, userAgent })

  test.each([
    JSON.stringify({
      creationTime: '2026-11-01',
      prefixes: [{ ipv4Prefix: '192.0.2.0/25' }, { ipv6Prefix: '2001:db8:1::/48' }],
    }),
    '\ufeff# Crawlers\r\n192.0.2.0/25\r\n\r\n2001:DB8:1::/48 # new\r\n',
  ])('the list %j sets impostors apart', async (list) => {
    const genuine = ['192.0.2.127', '::ffff:192.0.2.1', '2001:db8:1::9'].map((address) => from(address))
    const others = [from('192.0.2.128'), from('2001:db8:2::9', CHATGPT), from('192.0.2.128', CLAUDE), from('10.0.0.1')]
    const report = await reportOnHits([...genuine, ...others], { checkAddress: await check('OpenAI', list) })
    expect(countsOf(report.impostors)).toEqual({ gptbot: 1, chatgpt: 1 })
    expect([countsOf(report.agents), countsOf(report.pages)]).toEqual([{ gptbot: 4, claude: 1 }, { '/a': 5 }])
    expect(report.notes.join()).toMatch(/could not check 1 request.*No request of ChatGPT came from a listed address/)
  })

  test.each([
    ['10.0.0.5', ' "192.0.2.7"', 'genuine'],
    ['10.0.0.5', ' rt=0.1 xff="192.0.2.7, 10.0.0.9"', 'genuine'],
    ['162.158.0.1', ' "192.0.2.7"', 'genuine'],
    ['192.0.2.7, 10.0.0.9', '', 'genuine'],
    ['162.158.0.1', ' "-"', 'unchecked'],
    ['192.0.2.7, 203.0.113.9', '', 'unchecked'],
    ['10.0.0.5', ' "192.0.2.7, 203.0.113.9"', 'unchecked'],
    ['10.0.0.5', ' "203.0.113.9"', 'impostor'],
    ['203.0.113.9', ' "-" 192.0.2.7:80', 'impostor'],
  ])('a request from %s with the further fields%s is %s', async (address, fields, verdict) => {
    const checkAddress = await check('gptbot', '192.0.2.0/24')
    const { impostors, notes } = await reportOn([combined(from(address)) + fields], { checkAddress })
    const isUnchecked = notes.join().includes('could not check')
    expect(impostors.length > 0 ? 'impostor' : isUnchecked ? 'unchecked' : 'genuine').toBe(verdict)
  })

  test("an agent's list covers no other of its operator, and no list covers a coding agent", async () => {
    const hits = [GPTBOT, CHATGPT, CLAUDE].map((userAgent) => from('198.51.100.1', userAgent))
    const impostorsBy = async (owner) =>
      countsOf((await reportOnHits(hits, { checkAddress: await check(owner, '192.0.2.0/24') })).impostors)
    expect([await impostorsBy('gptbot'), await impostorsBy('anthropic')]).toEqual([{ gptbot: 1 }, {}])
  })

  test.each([
    ['nobody', '192.0.2.0/24', '"nobody" is no known operator or agent'],
    ['openai', '192.0.2.0/24\n192.0.2.0/33', /line 2 of .* has "192.0.2.0\/33"/],
    ['openai', '{"prefixes":[]}', 'holds no addresses'],
    ['openai', '{"prefixes":[', 'is not valid JSON'],
  ])('%s with %j is refused', (owner, list, message) => expect(check(owner, list)).rejects.toThrow(message))
})
