// Real traffic through real servers to `agentlane serve --json`, and the report on each one's log.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { CHROME, CLAUDE, COUNTS, countsOf, logOf, TRAFFIC, UNLISTED } from '../report/traffic.ts'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { MARKDOWN, send } from '../support/http.ts'
import { page } from '../support/site.ts'
import { pathWithPackages } from './support/conda.ts'
import { startApache, startCaddy, startNginx } from './support/daemons.ts'

const work = makeFolder({
  'site/index.html': page('Home'),
  'site/guide/kiln.html': page('Kiln', '<p>Fire it slowly.</p>'),
  'site/café menu.html': page('Menu'),
})
afterAll(work.remove)

const apache = (format) => (url, log) =>
  startApache(
    ['proxy', 'proxy_http'],
    `ProxyPass / ${url}/ nocanon\nCustomLog ${log} "${format} %l %u %t \\"%r\\" %>s %b \\"%{Referer}i\\" \\"%{User-Agent}i\\""`,
  )
const caddy = (format) => (url, filename) =>
  startCaddy(
    { logs: {}, routes: [{ handle: [{ handler: 'reverse_proxy', upstreams: [{ dial: new URL(url).host }] }] }] },
    { logs: { default: { writer: { output: 'file', filename }, encoder: { format } } } },
  )

const SERVERS = {
  nginx: (url, log) =>
    startNginx((address) => `server { listen ${address}; access_log ${log}; location / { proxy_pass ${url}; } }`),
  Apache: apache('%h'),
  'Apache with a virtual host': apache('%v:%p %h'),
  Caddy: caddy('json'),
  "Caddy's console encoder": caddy('console'),
}

/** Formats that only `--log-format` can read, each as its server's configuration has it. */
const FORMATS = {
  'nginx with a log_format': `log_format own '$msec|$remote_addr|$request_method $uri$is_args$args|$status|' '"$http_user_agent"|$http_referer';`,
  'Apache with a LogFormat': String.raw`LogFormat "%{%F %T}t %>s %a:%{remote}p \"%r\" \"%{User-Agent}i\" %{Referer}i" own`,
}
SERVERS['nginx with a log_format'] = (url, log) =>
  startNginx(
    (address) =>
      `${FORMATS['nginx with a log_format']} server { listen ${address}; access_log ${log} own; location / { proxy_pass ${url}; } }`,
  )
SERVERS['Apache with a LogFormat'] = (url, log) =>
  startApache(
    ['proxy', 'proxy_http'],
    `ProxyPass / ${url}/ nocanon\n${FORMATS['Apache with a LogFormat']}\nCustomLog ${log} own`,
  )

async function reportOn(file, format) {
  const { stdout, stderr } = await runCli(['report', file, '--json', ...(format ? ['--log-format', format] : [])])
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

/** Sends TRAFFIC and `more` through a server, and gives the reports on its log and on `serve`'s lines. */
async function run(name, more = {}) {
  const [log, visits] = [join(work.path, `${crypto.randomUUID()}.log`), join(work.path, 'visits.jsonl')]
  const serve = await serveCli(join(work.path, 'site'), ['--json'])
  onTestFinished(serve.close)
  const server = await SERVERS[name](serve.url, log)
  onTestFinished(server.close)
  for (const { target, userAgent, referrer } of TRAFFIC) {
    await send(server.url, target, { 'user-agent': userAgent, ...(referrer && { referer: referrer }) })
  }
  for (const [target, headers] of Object.entries(more)) await send(server.url, target, headers)
  // A server logs a request after it has answered.
  await send(server.url, '/last')
  await vi.waitFor(() => expect(readFileSync(log, 'utf8')).toContain('/last'), { timeout: 30_000 })
  await serve.close()
  writeFileSync(visits, logOf(serve.lines))
  return { theirs: await reportOn(log, FORMATS[name]), ours: await reportOn(visits) }
}

const { requests: _, ...AGENT_COUNTS } = COUNTS
/** Only agentlane's own lines have a search's first result. */
const countsIn = ({ searches, ...report }) =>
  Object.keys(COUNTS).map((name) => [name, name === 'searches' ? countsOf(searches) : report[name]])

test.each(Object.keys(SERVERS))("%s's log and that of serve --json give the same counts", async (name) => {
  const { theirs, ours } = await run(name)
  expect(theirs).toMatchObject(AGENT_COUNTS)
  expect(countsIn(theirs)).toEqual(countsIn(ours))
})

test.each(['nginx', 'Apache', 'Caddy'])('what %s escapes is read back', async (name) => {
  const userAgent = `${UNLISTED} "quoted" back\\slash\t" 200 1 "-`
  const { theirs, ours } = await run(name, { '/a"b': { 'user-agent': userAgent } })
  expect(theirs.heuristic).toContainEqual({ name: 'agentbot', userAgent, requests: 1 })
  expect(countsOf(theirs.missing)).toHaveProperty('/a"b', 1)
  expect(countsIn(theirs)).toEqual(countsIn(ours))
})

test("an agent that is known by Accept alone is in Caddy's log, and the report on nginx's says why it is not", async () => {
  const cursor = { '/guide/kiln': { 'user-agent': CHROME, ...MARKDOWN } }
  const { theirs, ours } = await run('Caddy', cursor)
  expect([countsOf(theirs.agents).unnamed, theirs.reads]).toEqual([1, ours.reads])
  const nginx = (await run('nginx', cursor)).theirs
  expect([countsOf(nginx.agents).unnamed, nginx.notes.join()]).toEqual([
    undefined,
    expect.stringContaining('Without Accept'),
  ])
})

test("the manual's DuckDB query agrees with the report", async () => {
  const more = { '/guide/kiln': { 'user-agent': CHROME, ...MARKDOWN }, '/': { 'user-agent': CLAUDE } }
  const { ours } = await run('nginx', more)
  writeFileSync(join(work.path, 'visits-2.jsonl'), "A line of the application's own\n")
  const [, query] = readFileSync(join(ROOT, 'docs/report.md'), 'utf8').match(/```sql\n([\s\S]*?)```/)
  const env = { PATH: pathWithPackages('duckdb-cli=1.5'), HOME: work.path }
  const rows = JSON.parse(execFileSync('duckdb', ['-json', '-c', query], { cwd: work.path, env, encoding: 'utf8' }))
  const total = (field, name) => rows.reduce((sum, row) => sum + (!name || row.name === name ? row[field] : 0), 0)
  expect(Object.fromEntries(rows.map(({ name }) => [name, total('requests', name)]))).toEqual(countsOf(ours.agents))
  expect([total('missing'), total('tokens_saved')]).toEqual([3, ours.tokens.before - ours.tokens.after])
  expect(rows[0].day).toBe(ours.from.slice(0, 10))
}, 900_000)
