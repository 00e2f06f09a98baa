// `agentlane search 'npm:*'` in a project with 50 real dependencies: the first search, and later ones.
import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { CLI, costOf } from './process-cost.mjs'

// Next.js has by far the most: 756 pages, or 6 MB.
const DEPENDENCIES = `
  ajv@8.21.0 axios@1.23.0 bcryptjs@3.0.3 chalk@5.6.2 cheerio@1.2.0 chokidar@4.0.3 commander@13.1.0 cors@2.8.6
  dayjs@1.11.23 debug@4.4.3 dotenv@16.6.1 execa@9.6.1 express@5.3.0 fastify@5.12.10 globby@14.1.0 got@14.6.6
  handlebars@4.7.10 helmet@8.3.1 hono@4.13.28 immer@10.2.0 ioredis@5.11.1 jsdom@26.1.0 jsonwebtoken@9.0.3 knex@3.3.0
  koa@3.3.0 ky@1.14.3 lodash@4.18.1 lru-cache@11.6.8 marked@15.0.12 multer@2.5.0 mysql2@3.27.0 nanoid@5.1.16
  next@16.5.3 nodemailer@7.0.13 p-limit@6.2.0 pg@8.23.1 pino@9.14.0 postcss@8.5.35 preact@10.29.8 react@19.3.1
  redux@5.0.1 semver@7.8.6 undici@6.29.2 uuid@11.1.1 winston@3.19.0 ws@8.23.4 yaml@2.9.1 yargs@17.7.3 zod@3.25.76
  zustand@5.1.1`

const QUERIES = [
  'fastify limit the size of a request body',
  'redact a password in logs',
  'mock a request in a test',
  'revalidate a cached page',
  'sign a token that expires',
]

const PROJECT = fileURLToPath(new URL('.cache/packages', import.meta.url))

function install() {
  const specifiers = DEPENDENCIES.trim().split(/\s+/)
  mkdirSync(PROJECT, { recursive: true })
  const dependencies = Object.fromEntries(specifiers.map((each) => each.split('@')))
  writeFileSync(join(PROJECT, 'package.json'), JSON.stringify({ private: true, dependencies }))
  const flags = ['--ignore-scripts', '--legacy-peer-deps', '--omit=optional', '--no-audit', '--loglevel=error']
  execFileSync('npm', ['install', ...flags], { cwd: PROJECT, stdio: ['ignore', 'ignore', 'inherit'] })
  return specifiers.length
}

export function run() {
  const count = install()
  const cache = join(PROJECT, 'cache')
  rmSync(cache, { recursive: true, force: true })
  const options = { cwd: PROJECT, env: { ...process.env, XDG_CACHE_HOME: cache } }
  const search = (query) => costOf([CLI, 'search', 'npm:*', query, '--json'], options)
  const first = search(QUERIES[0])
  const later = QUERIES.map(search).sort((a, b) => a.seconds - b.seconds)
  if (later.some(({ stdout }) => JSON.parse(stdout).results.length === 0)) throw new Error('a search found nothing')
  const row = ({ seconds, cpuSeconds, peakMiB }) =>
    `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${Math.round(peakMiB)} MiB`
  console.log(`${count} dependencies; each search is a new process`)
  console.log(`first search: ${row(first)}`)
  console.log(`later search, median of ${later.length}: ${row(later[Math.floor(later.length / 2)])}`)
}
