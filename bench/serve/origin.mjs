// An origin whose large page differs each time, so that no cache can spare its conversion.
import { createServer } from 'node:http'
import { pageOf } from './pages.mjs'

const [tiny, page, large] = [1000, 40_000, 10 * 2 ** 20].map((bytes) => Buffer.from(pageOf(bytes)))
let count = 0

createServer(({ url }, res) => {
  if (/\.(?:md|txt|xml)$|^\/missing/.test(url)) return res.writeHead(404).end()
  res.writeHead(200, { 'content-type': 'text/html' })
  if (url === '/large.html') res.write(large)
  res.end(url === '/large.html' ? `<p>${count++}` : url === '/page.html' ? page : tiny)
}).listen(Number(process.argv[2]), '127.0.0.1')
