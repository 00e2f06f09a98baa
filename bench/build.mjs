// How `agentlane build` scales: 10,000 pages may take twelve times as long as 1,000, within 512 MiB.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url))
const SIZES = [1000, 10_000]
const ROUNDS = 3
const BARS = { timeRatio: 12, peakMiB: 512 }

/** Loaded into the command, to report on the whole process with its threads. */
const REPORTER = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`

const WORDS = 'request header cache agent page route build index token server config option stream value'.split(' ')

/** A documentation page of about 30 KB: a long sidebar, prose, highlighted code and a table. No two are alike. */
function page(number) {
  let seed = number + 1
  const word = () => {
    seed = (seed * 48271) % 2147483647
    return WORDS[seed % WORDS.length]
  }
  const repeat = (count, part) => Array.from({ length: count }, (_, at) => part(at)).join('')
  const words = (count) => repeat(count, () => `${word()} `)
  const sidebar = repeat(
    120,
    (at) => `<li class="item"><a class="link" href="/part-${at}/page-${at}.html">${words(3)}</a></li>`,
  )
  const section = (at) =>
    `<h2 id="s${at}">${words(3)}</h2>` +
    repeat(3, () => `<p>${words(40)}<code>${word()}</code> <a href="page-${seed % 1000}.html">${words(2)}</a>.</p>`) +
    `<pre><code class="language-js">${repeat(6, () => `<span class="k">const</span> <span class="n">${word()}</span> = 1\n`)}</code></pre>` +
    `<table><tr><th>Name</th><th>Meaning</th></tr>${repeat(4, () => `<tr><td>${word()}</td><td>${words(8)}</td></tr>`)}</table>`
  return (
    `<!doctype html><html lang="en"><head><title>Page ${number}</title><meta name="description" content="${words(16)}"></head>` +
    `<body><nav><ul>${sidebar}</ul></nav><main><h1>Page ${number}</h1>${repeat(8, section)}</main></body></html>`
  )
}

function writeSite(folder, pages) {
  for (let number = 0; number < pages; number++) {
    const part = join(folder, `part-${Math.floor(number / 100)}`)
    mkdirSync(part, { recursive: true })
    writeFileSync(join(part, `page-${number}.html`), page(number))
  }
}

function build(folder, out, pages) {
  const args = ['--import', REPORTER, CLI, 'build', folder, '--base-url', 'https://example.com', '--out', out]
  const started = performance.now()
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  const seconds = (performance.now() - started) / 1000
  const written = readdirSync(out, { recursive: true }).filter((name) => /page-\d+\.md$/.test(name)).length
  if (status !== 0 || written !== pages) throw new Error(`the build wrote ${written} of ${pages} pages: ${stderr}`)
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1))
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 }
}

const round = (value) => Number(value.toFixed(2))

/** Builds each size from nothing, in turns. Gives the best time and the worst memory. */
export async function run() {
  const scratch = mkdtempSync(join(tmpdir(), 'agentlane-bench-'))
  try {
    const rounds = new Map(SIZES.map((pages) => [pages, []]))
    for (const pages of SIZES) writeSite(join(scratch, `site-${pages}`), pages)
    for (let at = 0; at < ROUNDS; at++) {
      for (const pages of SIZES) {
        rmSync(join(scratch, 'out'), { recursive: true, force: true })
        rounds.get(pages).push(build(join(scratch, `site-${pages}`), join(scratch, 'out'), pages))
      }
    }
    const sizes = [...rounds].map(([pages, results]) => {
      const of = (pick, name) => round(pick(...results.map((result) => result[name])))
      return {
        pages,
        seconds: of(Math.min, 'seconds'),
        cpuSeconds: of(Math.min, 'cpuSeconds'),
        peakMiB: of(Math.max, 'peakMiB'),
      }
    })
    const [small, large] = sizes
    const timeRatio = round(large.seconds / small.seconds)
    const passed = timeRatio <= BARS.timeRatio && large.peakMiB <= BARS.peakMiB
    console.table(sizes)
    console.log(
      `${timeRatio} times as long (bar: ${BARS.timeRatio}), ${large.peakMiB} MiB (bar: ${BARS.peakMiB}): ${passed ? 'met' : 'missed'}`,
    )
    return { cores: availableParallelism(), pageBytes: page(0).length, sizes, timeRatio, bars: BARS, passed }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = (await run()).passed ? 0 : 1
