import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { ROOT } from '../support/cli.ts'

const APP = `
  import { createServer } from 'node:http'
  import { agentlane } from 'agentlane/node'
  let threads = 0
  process.on('worker', () => threads++)
  const lane = agentlane({ site: { pages: Array.from({ length: process.argv[2] }, (_, n) => '/' + n) } })
  const page = (url) => '<title>Page</title><h1>Page</h1>' + ('<p>The kiln of ' + url + ' cools.</p>').repeat(process.argv[1])
  const app = ({ url }, res) => res.writeHead(url.length <= 3 ? 200 : 404, { 'content-type': 'text/html' }).end(page(url))
  const server = createServer((req, res) => lane(req, res, () => app(req, res))).listen(0, '127.0.0.1', async () => {
    const url = 'http://127.0.0.1:' + server.address().port + '/.well-known/search?q=kiln'
    let found
    do found = await (await fetch(url, { headers: { accept: 'application/json' } })).json()
    while (!found.complete)
    console.log(JSON.stringify([threads, found.results.length > 0]))
    server.close().closeAllConnections()
  })`

test.each([
  ['a small site on its own thread', 10, 2, 0],
  ['a site of many small pages on a worker thread', 1, 30, 1],
  ['a site of large pages on a worker thread, which lets the process end', 12_000, 2, 1],
])('middleware indexes %s', async (_, paragraphs, pages, threads) => {
  const args = ['--input-type=module', '-e', APP, String(paragraphs), String(pages)]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, timeout: 55_000 })
  expect(JSON.parse(stdout)).toEqual([threads, true])
})
