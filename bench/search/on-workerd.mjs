// Measures searches and 404s from a stored index on workerd. One process runs the Worker and serves the index's files.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import MarkdownIt from 'markdown-it'
import workerd from 'workerd'
import { start } from '../serve/processes.mjs'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const COLD_STARTS = 21

/** The date and the flag are those that `agentlane build` writes to wrangler.jsonc. */
const config = (folder) => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "files", disk = (path = ${JSON.stringify(join(folder, 'public'))})),
    (name = "main", worker = (
      modules = [(name = "worker.mjs", esModule = embed "worker.mjs")],
      compatibilityDate = "2026-01-01",
      compatibilityFlags = ["nodejs_compat"],
      bindings = [(name = "ASSETS", service = "files")],
    )),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);`

/** What an agent requests for a query, and the heading that shows that it got results. */
const KINDS = {
  search: { target: (words) => `/.well-known/search?q=${encodeURIComponent(words)}`, status: 200, sign: '\n## 1. ' },
  404: {
    target: (words) => `/guide/${words.toLowerCase().match(/\w+/g).join('-')}`,
    status: 404,
    sign: '\n## Found by search',
  },
}
const HEADERS = { 'user-agent': 'Mozilla/5.0 (compatible; ChatGPT-User/1.0; +https://openai.com/bot)' }

/** Writes the pages as HTML, and indexes them with the command. */
export function storeSite(folder, pages) {
  const markdownIt = new MarkdownIt()
  for (const { path, title, markdown } of pages) {
    const file = join(folder, 'site', path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, `<html lang="en"><title>${title}</title><main>${markdownIt.render(markdown)}</main>`)
  }
  const out = join(folder, 'public', 'llms-index')
  execFileSync(process.execPath, [here('../../dist/cli/main.js'), 'index', join(folder, 'site'), '--out', out])
}

/** The CPU time of the whole process, and of its main thread. The other threads compile code and collect garbage. */
function cpuMsOf(pid) {
  const ofThread = (task) => Number(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8').split(' ')[0]) / 1e6
  return { all: readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + ofThread(task), 0), main: ofThread(pid) }
}

/** Starts a new process, and sends it a request for each query in turn. */
async function costsOf(folder, { target, status, sign }, queries) {
  const args = (port) => ['serve', join(folder, 'config.capnp'), `--socket-addr=http=127.0.0.1:${port}`]
  const { url, child, stop } = await start(workerd.default, args)
  const costs = []
  try {
    for (const words of queries) {
      const before = cpuMsOf(child.pid)
      const response = await fetch(url + target(words), { headers: HEADERS })
      const text = await response.text()
      const after = cpuMsOf(child.pid)
      assert.equal(response.status, status, text)
      const [bytes, files] = ['bytes', 'files'].map((name) => Number(response.headers.get(`x-read-${name}`)))
      const ms = { all: after.all - before.all, main: after.main - before.main }
      costs.push({ ...ms, bytes, files, hasResults: text.includes(sign) })
    }
  } finally {
    await stop()
  }
  return costs
}

function summary(costs) {
  assert.ok(costs.filter(({ hasResults }) => hasResults).length > 0.8 * costs.length, 'most queries have results')
  const at = (name, share) => costs.map((cost) => cost[name]).sort((a, b) => a - b)[Math.ceil(share * costs.length) - 1]
  const ms = (name, share) => Number(at(name, share).toFixed(1))
  return {
    requests: costs.length,
    'median CPU ms': ms('all', 0.5),
    'p95 CPU ms': ms('all', 0.95),
    'main thread: median': ms('main', 0.5),
    'main thread: p95': ms('main', 0.95),
    'median kB': Math.round(at('bytes', 0.5) / 1000),
    'most kB': Math.round(at('bytes', 1) / 1000),
    'most files': at('files', 1),
  }
}

/** The first half of the queries warms the isolate, so that the second half is new to it. */
export async function searchOnWorkerd(folder, queries) {
  const outfile = join(folder, 'worker.mjs')
  buildSync({ entryPoints: [here('worker.mjs')], outfile, bundle: true, format: 'esm', conditions: ['workerd'] })
  writeFileSync(join(folder, 'config.capnp'), config(folder))
  const half = queries.length >> 1
  const table = {}
  for (const name of ['search', '404']) {
    const cold = []
    for (const words of queries.slice(-COLD_STARTS)) cold.push(...(await costsOf(folder, KINDS[name], [words])))
    const costs = await costsOf(folder, KINDS[name], [...queries, ...queries.slice(half)])
    table[`${name}, cold: the first request`] = summary(cold)
    table[`${name}, warm: new`] = summary(costs.slice(half, queries.length))
    table[`${name}, warm: repeated`] = summary(costs.slice(queries.length))
  }
  return table
}
