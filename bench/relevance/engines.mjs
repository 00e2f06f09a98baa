// Each engine indexes a folder of HTML, and gives a function from a query to the paths of its first five results.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { openDocs } from '../../dist/docs/index.js'
import { documentsOf, miniSearcher } from '../search/minisearch.mjs'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** In this order, since MiniSearch is given the Markdown of our index. `work` is an empty folder. */
export const ENGINES = {
  agentlane(site, work) {
    execFileSync(process.execPath, [here('../../dist/cli/main.js'), 'index', site, '--out', join(work, 'index')])
    const docs = openDocs(join(work, 'index'))
    return async (query) => (await docs.search(query)).results.map(({ id }) => id.split('#')[0])
  },

  MiniSearch(_, work) {
    const read = (name) => JSON.parse(readFileSync(join(work, 'index', name), 'utf8'))
    const pages = read('agentlane-index.json').text.flatMap(([, name]) => read(name))
    const documents = documentsOf(pages.map((page) => ({ ...page, ...page.text })))
    const search = miniSearcher(documents)
    return (query) => search(query).map(({ id }) => documents[id].path)
  },

  // It runs with its defaults. Its script is made for a browser, and fetches the index over HTTP.
  async Pagefind(site, work) {
    const out = join(work, 'pagefind')
    const command = here('../node_modules/pagefind/lib/runner/bin.cjs')
    execFileSync(process.execPath, [command, '--site', site, '--output-path', out, '--silent'])
    const server = createServer(({ url }, response) => response.end(readFileSync(join(out, url.split('?')[0]))))
    await once(server.listen(0, '127.0.0.1').unref(), 'listening')
    const pagefind = await import(
      `data:text/javascript;base64,${readFileSync(join(out, 'pagefind.js'), 'base64')}#${pathToFileURL(out)}`
    )
    await pagefind.options({ basePath: `http://127.0.0.1:${server.address().port}/`, baseUrl: '/' })
    return async (query) => {
      const { results } = await pagefind.search(query)
      return Promise.all(results.slice(0, 5).map(async (result) => (await result.data()).raw_url))
    }
  },
}
