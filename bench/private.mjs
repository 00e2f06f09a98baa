// What asking the site costs a search of private docs, for a stranger and for a member, and what a flood of each costs.
// AGENTLANE_DIST names another release's dist/ folder, whose search is then timed in turns with this one's.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { writeSite } from './generated-site.mjs'
import { ask, percentile } from './load.mjs'

const PAGES = 500
const QUERIES = ['conba deex', 'kalo', 'prequi resta', 'verzy', 'page 17', 'gufi menu', 'toun', 'exfi orpre']
const MEMBER = { cookie: 'user=1' }
const FLOOD = 500

/** An app that refuses strangers the last fifth of its pages, behind the release in `dist`. */
async function startApp(dist, folder, index) {
  execFileSync(process.execPath, [join(dist, 'cli/main.js'), 'index', folder, '--out', index])
  const { agentlane } = await import(pathToFileURL(join(dist, 'adapters/node/index.js')).href)
  const lane = agentlane({ site: { index } })
  const counts = { requests: 0, open: 0, peak: 0 }
  async function app({ url, headers }, res) {
    if (!url.startsWith('/part-')) return res.writeHead(404).end()
    counts.requests++
    counts.peak = Math.max(counts.peak, ++counts.open)
    await nextTurn()
    counts.open--
    if (url.startsWith('/part-4/') && !headers.cookie) return res.writeHead(401).end()
    res.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync(join(folder, url)))
  }
  const server = createServer((req, res) => lane(req, res, () => app(req, res))).listen(0, '127.0.0.1', 2 * FLOOD)
  await once(server, 'listening')
  const urlOf = (at) =>
    `http://127.0.0.1:${server.address().port}/.well-known/search?q=${encodeURIComponent(QUERIES[at % QUERIES.length])}`
  return { urlOf, counts, close: () => server.close().closeAllConnections() }
}

async function warmSearches(apps) {
  const times = apps.map(() => [])
  for (let at = 0; at < 600; at++) for (const [n, app] of apps.entries()) times[n].push(await ask(app.urlOf(at), {}))
  const [own, other] = times.map((all) => percentile(all.slice(200), 50))
  console.log(`A stranger's warm search: ${own} ms${other ? `, against ${other} ms (bar: 1.5 times)` : ''}`)
}

async function memberSearches({ urlOf, counts }) {
  const asked = []
  for (const at of QUERIES.keys()) {
    counts.requests = 0
    await ask(urlOf(at), MEMBER)
    asked.push(counts.requests)
  }
  console.log(`A member's search: at most ${Math.max(...asked)} page requests (bar: 6)`)
}

async function flood({ urlOf, counts }, headers) {
  Object.assign(counts, { requests: 0, peak: 0 })
  const statusOf = async (at) => {
    const response = await fetch(urlOf(at), { headers })
    await response.arrayBuffer()
    return response.status
  }
  const statuses = await Promise.all(Array.from({ length: FLOOD }, (_, at) => statusOf(at)))
  const answered = statuses.filter((status) => status === 200).length
  return { answered, refused: FLOOD - answered, 'page requests': counts.requests, 'at once': counts.peak }
}

export async function run() {
  const scratch = mkdtempSync(join(tmpdir(), 'agentlane-bench-'))
  const folder = join(scratch, 'site')
  writeSite(folder, PAGES, { sections: 3, menuLinks: 30 })
  const releases = [fileURLToPath(new URL('../dist', import.meta.url)), process.env.AGENTLANE_DIST].filter(Boolean)
  const apps = []
  try {
    for (const [at, dist] of releases.entries()) apps.push(await startApp(dist, folder, join(scratch, `index-${at}`)))
    await warmSearches(apps)
    await memberSearches(apps[0])
    console.log(`${FLOOD} searches at once`)
    console.table({ strangers: await flood(apps[0], {}), members: await flood(apps[0], MEMBER) })
  } finally {
    for (const { close } of apps) close()
    rmSync(scratch, { recursive: true, force: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run()
