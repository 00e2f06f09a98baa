// The site index: how `agentlane index` scales, how long it takes beside Pagefind, and what a server's visitors notice.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { generatedPage, pathOf, writeSite } from './generated-site.mjs'
import { ask, PERSON, percentile } from './load.mjs'
import { SITES, siteFolder } from './pages.mjs'
import { CLI, costOf } from './process-cost.mjs'
import { startNode, startServe } from './serve/processes.mjs'

const SHAPE = { sections: 3, menuLinks: 30 }
const SIZES = [10_000, 100_000]
const SERVED_PAGES = 5000
const ROUNDS = 5

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const round = (value) => Number(value.toFixed(1))
const rounded = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, round(value)]))
const PAGEFIND = here(`node_modules/@pagefind/${process.platform}-${process.arch}/bin/pagefind_extended`)

function index(folder, scratch) {
  const out = mkdtempSync(join(scratch, 'index-'))
  const { stdout, ...cost } = costOf([CLI, 'index', folder, '--out', out])
  rmSync(out, { recursive: true })
  return { pages: Number(stdout.match(/Pages: ([\d,]+)/)[1].replaceAll(',', '')), ...cost }
}

function scaling(site, scratch) {
  const rows = SIZES.map((size) => index(site(size), scratch))
  if (rows.some(({ pages }, at) => pages !== SIZES[at])) throw new Error('the index lacks pages')
  console.log(`agentlane index on generated pages of ${generatedPage(0, SHAPE).length} bytes (bar: 1,024 MiB)`)
  console.table(rows.map(rounded))
  console.log(`Ten times the pages take ${round(rows[1].seconds / rows[0].seconds)} times as long (bar: 12)`)
}

function pagefindSeconds(folder, scratch) {
  const out = mkdtempSync(join(scratch, 'pagefind-'))
  const startedAt = performance.now()
  execFileSync(PAGEFIND, ['--site', folder, '--output-path', out, '--silent'])
  const seconds = (performance.now() - startedAt) / 1000
  rmSync(out, { recursive: true })
  return seconds
}

function pagefind(_, scratch) {
  const rows = SITES.map((site) => {
    const folder = siteFolder(site)
    const rounds = Array.from({ length: ROUNDS }, () => {
      const own = index(folder, scratch)
      const peerSeconds = pagefindSeconds(folder, scratch)
      return { ...own, peerSeconds, ratio: own.seconds / peerSeconds }
    })
    const middle = rounds.sort((a, b) => a.ratio - b.ratio)[ROUNDS >> 1]
    return [site.name, rounded(middle)]
  })
  console.log('agentlane index and Pagefind in turns: the round with the median ratio (bar: 1.4)')
  console.table(Object.fromEntries(rows))
}

/** A person asks every 10 ms, from the request that starts the crawl until a search is answered in whole. */
async function latency({ url }, path) {
  for (let warming = 0; warming < 500; warming++) await ask(url + path, PERSON)
  const startedAt = performance.now()
  let isWhole = false
  const searching = (async () => {
    while (!isWhole) {
      const response = await fetch(`${url}/.well-known/search?q=page`, { headers: { accept: 'application/json' } })
      isWhole = (await response.json()).complete
    }
  })()
  const times = []
  for (; !isWhole; await Promise.race([sleep(10), searching])) times.push(ask(url + path, PERSON))
  const seconds = round((performance.now() - startedAt) / 1000)
  const all = await Promise.all(times)
  return { seconds, 'p50 ms': percentile(all, 50), 'p99 ms': percentile(all, 99), 'worst ms': percentile(all, 100) }
}

async function hosts({ url }) {
  const median = async (names) => {
    const times = []
    for (let at = 0; at < 400; at++) times.push(await ask(`${url}/llms.txt`, { host: names[at % names.length] }))
    return percentile(times.slice(200), 50)
  }
  return { 'one Host': await median(['a.test']), 'two in turn': await median(['a.test', 'b.test']) }
}

async function serving(site) {
  const folders = { generated: [site(SERVED_PAGES), pathOf(0)], [SITES[0].name]: [siteFolder(SITES[0]), '/about.html'] }
  const servers = { serve: startServe, 'agentlane/node': (folder) => startNode(here('index/app.mjs'), folder) }
  const [latencies, llmsTxt] = [{}, {}]
  for (const [siteName, [folder, path]] of Object.entries(folders)) {
    for (const [serverName, start] of Object.entries(servers)) {
      const server = await start(folder)
      try {
        latencies[`${serverName}, ${siteName}`] = await latency(server, path)
        if (start === startServe) llmsTxt[siteName] = await hosts(server)
      } finally {
        await server.stop()
      }
    }
  }
  console.log("People's latency while a server reads its site (bar: a p99 of 50 ms)")
  console.table(latencies)
  console.log('Milliseconds for /llms.txt')
  console.table(llmsTxt)
}

const PARTS = { pagefind, serving, scaling }

export async function run(parts = Object.keys(PARTS)) {
  const scratch = mkdtempSync(join(tmpdir(), 'agentlane-bench-'))
  const written = new Set()
  const site = (pages) => {
    const folder = join(scratch, `site-${pages}`)
    if (!written.has(pages)) writeSite(folder, pages, SHAPE)
    written.add(pages)
    return folder
  }
  try {
    for (const part of parts) await PARTS[part](site, scratch)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run(process.argv[2] && process.argv.slice(2))
