// Request detection beside Vercel's: speed, worst cases, memory, bundle size and agreement with a public list.
import { fileURLToPath } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { gzipSync } from 'node:zlib'
import { isAIAgent as vercel } from '@vercel/agent-readability'
import crawlers from 'crawler-user-agents'
import { build } from 'esbuild'
import { isAIAgent as agentlane } from '../dist/detect/index.js'

const DETECTORS = { agentlane, vercel }
const NAVIGATION = { 'sec-fetch-mode': 'navigate', 'sec-fetch-dest': 'document', 'accept-language': 'en' }

const chrome = (platform, version, mobile = '') =>
  `Mozilla/5.0 (${platform}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 ${mobile}Safari/537.36`
const BROWSERS = Array.from({ length: 20 }, (_, age) => 150 - age).flatMap((version) => [
  chrome('Windows NT 10.0; Win64; x64', version),
  chrome('Macintosh; Intel Mac OS X 10_15_7', version),
  chrome('Linux; Android 10; K', version, 'Mobile '),
  `${chrome('Windows NT 10.0; Win64; x64', version)} Edg/${version}.0.0.0`,
  `Mozilla/5.0 (X11; Linux x86_64; rv:${version}.0) Gecko/20100101 Firefox/${version}.0`,
])
const BOTS = crawlers.flatMap((crawler) => crawler.instances)

const person = (index) => ({ 'user-agent': BROWSERS[index % BROWSERS.length], ...NAVIGATION })
const bot = (index) => ({ 'user-agent': BOTS[(index * 7) % BOTS.length] })

/** The headers of request number `index`, and how many requests make a round. */
const TRAFFIC = {
  'mixed, 9 in 10 browsers': [(index) => (index % 10 ? person(index) : bot(index / 10)), 2000],
  browsers: [person, 2000],
  bots: [bot, 2000],
  'every User-Agent new': [(index) => ({ 'user-agent': `${BROWSERS[0]} build/${index}` }), 2000],
  '2 KiB of near misses': [() => ({ 'user-agent': 'mozilla/5 (a@a +a agent/ gemini.x '.repeat(60) }), 50],
  '64 KiB of near misses': [() => ({ 'user-agent': 'mozilla/5 (a@a +a agent/ gemini.x '.repeat(1920) }), 50],
}

/** Each request gets a User-Agent string of its own, as it would off the wire. */
function toRequest(headers) {
  const values = new Map(Object.entries(headers))
  values.set('user-agent', Buffer.from(headers['user-agent'], 'latin1').toString('latin1'))
  return { headers: { get: (name) => values.get(name) ?? null } }
}

/** Nanoseconds a request in each detector's best round, with the rounds interleaved. */
function race([headersOf, size]) {
  const best = { agentlane: Infinity, vercel: Infinity }
  for (let round = 0; round < 100; round++) {
    for (const [name, detect] of Object.entries(DETECTORS)) {
      const requests = Array.from({ length: size }, (_, index) => toRequest(headersOf(round * size + index)))
      const start = performance.now()
      requests.filter((request) => detect(request).detected)
      best[name] = Math.min(best[name], Math.round(((performance.now() - start) * 1e6) / size))
    }
  }
  return { ...best, ratio: Number((best.vercel / best.agentlane).toFixed(2)) }
}

/** The most that the heap holds above its start, in kB, while 200,000 distinct User-Agents of 500 bytes pass. */
function heapGrowth() {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const heap = () => {
    collect()
    return process.memoryUsage().heapUsed
  }
  const start = heap()
  let peak = start
  for (let index = 1; index <= 200_000; index++) {
    agentlane(toRequest({ 'user-agent': `client-${index}-agent/1.0 `.padEnd(500, 'x') }))
    if (index % 10_000 === 0) peak = Math.max(peak, heap())
  }
  return Math.round((peak - start) / 1000)
}

async function gzippedBytes() {
  const entry = fileURLToPath(new URL('../dist/detect/index.js', import.meta.url))
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, format: 'esm', write: false })
  return gzipSync(outputFiles[0].contents).length
}

/** The percentage that each detector flags. Our lists are built from this one, so it shows upkeep, not reach. */
function flagged(isAi) {
  const userAgents = crawlers
    .filter(({ tags = [] }) => tags.includes('ai-crawler') === isAi)
    .flatMap((crawler) => crawler.instances)
  const share = (detect) => userAgents.filter((ua) => detect(toRequest({ 'user-agent': ua })).detected).length
  const percent = (detect) => Number(((100 * share(detect)) / userAgents.length).toFixed(1))
  return { strings: userAgents.length, agentlane: percent(agentlane), vercel: percent(vercel) }
}

export async function run() {
  const nanoseconds = Object.fromEntries(Object.entries(TRAFFIC).map(([name, traffic]) => [name, race(traffic)]))
  const percentFlagged = { 'tagged ai-crawler': flagged(true), 'other bots': flagged(false) }
  const figures = { nanoseconds, percentFlagged, heapGrowthKb: heapGrowth(), gzippedBytes: await gzippedBytes() }

  console.log('Detection, nanoseconds a request')
  console.table(nanoseconds)
  console.log('Percentage of crawler-user-agents taken for AI agents')
  console.table(percentFlagged)
  console.log(`Heap growth: ${figures.heapGrowthKb} kB. Bundle: ${figures.gzippedBytes} bytes gzipped.`)
  return figures
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run()
