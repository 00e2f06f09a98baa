// How often search gives a right page first, and among its first five results, beside MiniSearch and Pagefind.
import assert from 'node:assert/strict'
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pageIdentity } from '../compiled/search/page-identity.js'
import { siteFolder } from './pages.mjs'
import { ENGINES } from './relevance/engines.mjs'
import { SETS } from './relevance/queries.mjs'

function copyPages(from, to, hidden) {
  for (const file of readdirSync(from, { recursive: true })) {
    if (!file.endsWith('.html') || hidden.test(file) || !existsSync(join(from, file))) continue
    mkdirSync(dirname(join(to, file)), { recursive: true })
    copyFileSync(join(from, file), join(to, file))
  }
}

async function sharesOf(search, queries) {
  const ranks = []
  for (const { query, pages } of queries) {
    const right = pages.map((page) => pageIdentity(page))
    ranks.push((await search(query)).findIndex((path) => right.includes(pageIdentity(path))))
  }
  const percent = (isCounted) => Math.round((100 * ranks.filter(isCounted).length) / ranks.length)
  assert.ok(percent((rank) => rank >= 0) > 0, 'the engine finds some answers')
  return `${percent((rank) => rank === 0)} / ${percent((rank) => rank >= 0)}`
}

export async function run() {
  const table = {}
  for (const { name, site, hidden, queriesIn } of SETS) {
    const work = mkdtempSync(join(tmpdir(), 'agentlane-bench-'))
    try {
      const queries = queriesIn(siteFolder(site))
      copyPages(siteFolder(site), join(work, 'site'), hidden)
      table[name] = { queries: queries.length }
      for (const [engine, open] of Object.entries(ENGINES)) {
        table[name][engine] = await sharesOf(await open(join(work, 'site'), work), queries)
      }
    } finally {
      rmSync(work, { recursive: true, force: true })
    }
  }
  console.log('Percent of the queries with a right page first / among the first five results:')
  console.table(table)
}
