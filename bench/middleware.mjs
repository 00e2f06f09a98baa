// What the middleware costs people on Express and Hono, and how fast agents get an unchanged page. Needs wrk.
// Rates are requests per second of the server's CPU time, which wrk's own share of the machine does not change.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { AGENT, load, PERSON } from './load.mjs'

const WARM_UP_CPU_SECONDS = 3
const SECONDS = 10

const PAGES = { '/rendered': '35 kB, rendered each time', '/stored': '35 kB, from memory', '/hello': '14 bytes' }
const AGENT_PAGES = { '/stored': '35 kB', '/large': '175 kB' }

async function startServer(framework, variant) {
  const child = fork(fileURLToPath(new URL('middleware/server.mjs', import.meta.url)), [framework, variant])
  const [port] = await once(child, 'message')
  const cpuSeconds = async () => {
    child.send('')
    const [{ user, system }] = await once(child, 'message')
    return (user + system) / 1e6
  }
  return { url: `http://127.0.0.1:${port}`, cpuSeconds, stop: () => child.disconnect() }
}

async function rate(server, path, headers, seconds) {
  const before = await server.cpuSeconds()
  return (await load(server.url + path, headers, seconds)) / ((await server.cpuSeconds()) - before)
}

/** Each server's rate once warm. All are loaded at the same time, so that the machine's noise falls on them alike. */
async function compare(servers, path, headers) {
  const loadAll = (seconds) => Promise.all(Object.values(servers).map((server) => rate(server, path, headers, seconds)))
  const leastCpu = async () => Math.min(...(await Promise.all(Object.values(servers).map((each) => each.cpuSeconds()))))
  const warm = (await leastCpu()) + WARM_UP_CPU_SECONDS
  while ((await leastCpu()) < warm) await loadAll(2)
  const rates = await loadAll(SECONDS)
  return Object.fromEntries(Object.keys(servers).map((name, index) => [name, Math.round(rates[index])]))
}

const ratio = (part, whole, scale = 1) => Number(((scale * part) / whole).toFixed(1))

export async function run(frameworks = ['Express', 'Hono']) {
  const figures = { people: {}, agents: {} }
  for (const framework of frameworks) {
    const servers = await Promise.all(
      ['bare', 'empty', 'agentlane', 'peer'].map((name) => startServer(framework, name)),
    )
    const [bare, empty, agentlane, peer] = servers
    try {
      for (const [path, page] of Object.entries(PAGES)) {
        const rates = await compare({ bare, empty, agentlane }, path, PERSON)
        figures.people[`${framework}, ${page}`] = {
          bare: rates.bare,
          agentlane: rates.agentlane,
          '% kept': ratio(rates.agentlane, rates.bare, 100),
          '% kept by an empty middleware': ratio(rates.empty, rates.bare, 100),
        }
      }
      for (const [path, page] of Object.entries(AGENT_PAGES)) {
        const rates = await compare({ agentlane, 'markdown-for-agents': peer }, path, AGENT)
        const times = ratio(rates.agentlane, rates['markdown-for-agents'])
        figures.agents[`${framework}, ${page}`] = { ...rates, times }
      }
    } finally {
      for (const server of servers) server.stop()
    }
  }
  console.log("People's requests per CPU second")
  console.table(figures.people)
  console.log('Markdown for an unchanged page, requests per CPU second')
  console.table(figures.agents)
  return figures
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run()
