import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

export const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url))

/** Loaded into the program, to report on the whole process with its threads. */
const REPORTER = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`

/** Runs a Node program to its end, and gives its output, time and memory. */
export function costOf(args, options = {}) {
  const started = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORTER, ...args], {
    ...options,
    encoding: 'utf8',
  })
  const seconds = (performance.now() - started) / 1000
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`)
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1))
  return { stdout, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 }
}
