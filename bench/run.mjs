// `npm run bench [-- name…]`: installs the peers, runs the benchmarks, and redraws the README's chart.
import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'
import { conversionChart } from './chart.mjs'

const BENCHMARKS = [
  'detect',
  'convert',
  'scaling',
  'middleware',
  'serve',
  'index',
  'private',
  'search',
  'meaning',
  'relevance',
  'build',
  'openapi',
  'report',
  'shell',
  'packages',
]

const names = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS
const unknown = names.find((name) => !BENCHMARKS.includes(name))
if (unknown) {
  console.error(`"${unknown}" is not a benchmark; use any of ${BENCHMARKS.join(', ')}`)
  process.exit(2)
}

const cwd = fileURLToPath(new URL('.', import.meta.url))
const install = (...args) =>
  spawnSync('npm', ['install', '--loglevel=error', ...args], { cwd, stdio: 'inherit' }).status
if (install() !== 0) process.exit(1)
// npm passes over mdream's native build before Node 22, where it runs all the same.
if (process.platform === 'linux') install('--no-save', `@mdream/rust-linux-${process.arch}-gnu@1.7.2`)

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`)
for (const name of names) {
  console.log(`\n# ${name}`)
  const figures = await (await import(`./${name}.mjs`)).run()
  if (name === 'convert')
    writeFileSync(new URL('../docs/conversion-speed.svg', import.meta.url), conversionChart(figures.converters))
}
