// `agentlane index` on GitHub's OpenAPI description of 13 MB: under 20 s and 1 GiB.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CLI, costOf } from './process-cost.mjs'

const PACKAGE = '@octokit/openapi@24.0.0'
const FILE = 'package/generated/api.github.com.json'
const BARS = { seconds: 20, peakMiB: 1024 }

export async function run() {
  const cwd = mkdtempSync(join(tmpdir(), 'agentlane-bench-'))
  try {
    // The package has many more descriptions, so only this one is unpacked.
    const tarball = execFileSync('npm', ['pack', '--silent', PACKAGE], { cwd, encoding: 'utf8' }).trim()
    execFileSync('tar', ['xzf', tarball, FILE], { cwd })
    mkdirSync(join(cwd, 'site'))
    renameSync(join(cwd, FILE), join(cwd, 'site/openapi.json'))
    const { stdout, ...cost } = costOf([CLI, 'index', 'site', '--out', 'index'], { cwd })
    const figures = Object.fromEntries(Object.entries(cost).map(([name, value]) => [name, Number(value.toFixed(1))]))
    console.log(stdout.split('\n')[0])
    console.table({ measured: figures, bar: BARS })
    return figures
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
