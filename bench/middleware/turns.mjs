// Compares servers on a machine whose speed drifts: all are under load, but only one runs at a time, in short turns.
// A rate is requests per second of the server's own CPU time, so neither wrk's share nor the waiting counts.
// The shell that started this must stay open, or the system hangs up on the stopped servers.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { load } from '../load.mjs'

const TURN_MILLISECONDS = 50
/** Seconds for each server: to compile its code, to settle on each further page, and to be measured. */
const [WARM_UP, SETTLE, MEASURE] = [6, 1, 3]
/** Two processes of the same code can differ by a tenth, so each variant is started this many times. */
const ROUNDS = 5

async function startServer(framework, variant) {
  const child = fork(fileURLToPath(new URL('server.mjs', import.meta.url)), [framework, variant])
  child.once('exit', (code, signal) => {
    if (code !== 0) console.error(`${framework} with "${variant}" ended with ${signal ?? `code ${code}`}`)
  })
  const [port] = await once(child, 'message')
  const cpuSeconds = async () => {
    child.send('')
    const [{ user, system }] = await once(child, 'message')
    return (user + system) / 1e6
  }
  return { url: `http://127.0.0.1:${port}`, cpuSeconds, child }
}

async function rates(servers, path, headers, seconds) {
  const cpu = () => Promise.all(servers.map((server) => server.cpuSeconds()))
  const before = await cpu()
  let isLoaded = true
  const loads = Promise.allSettled(servers.map(({ url }) => load(url + path, headers, seconds * servers.length)))
  loads.then(() => {
    isLoaded = false
  })
  for (let turn = 0; isLoaded; turn++) {
    for (const [at, { child }] of servers.entries()) child.kill(at === turn % servers.length ? 'SIGCONT' : 'SIGSTOP')
    await sleep(TURN_MILLISECONDS)
  }
  for (const { child } of servers) child.kill('SIGCONT')
  const after = await cpu()
  return (await loads).map(({ value, reason }, at) => {
    if (reason) throw reason
    return value / (after[at] - before[at])
  })
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** For each path and variant: the median rate, and the median, least and greatest ratio to the first variant's. */
export async function compare(framework, variants, paths, headers) {
  const rounds = new Map(paths.map((path) => [path, []]))
  for (let round = 0; round < ROUNDS; round++) {
    const servers = await Promise.all(variants.map((variant) => startServer(framework, variant)))
    try {
      for (const path of paths) {
        await rates(servers, path, headers, path === paths[0] ? WARM_UP : SETTLE)
        rounds.get(path).push(await rates(servers, path, headers, MEASURE))
      }
    } finally {
      for (const { child } of servers) if (child.connected) child.disconnect()
    }
  }
  const summary = (measured, at) => {
    const ratios = measured.map((round) => round[at] / round[0])
    const rate = Math.round(median(measured.map((round) => round[at])))
    return { rate, ratio: median(ratios), least: Math.min(...ratios), most: Math.max(...ratios) }
  }
  return paths.map((path) => variants.map((_, at) => summary(rounds.get(path), at)))
}
