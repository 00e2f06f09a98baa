// Writes the package's AGENTS.md: the map that `agentlane bundle` makes of the manual.
// The pages ship as they are, in docs/, because they are linked Markdown already and the README links to them there.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const { name, version, description } = JSON.parse(readFileSync('package.json', 'utf8'))
const work = mkdtempSync(join(tmpdir(), 'agentlane-manual-'))
try {
  // The map stands beside docs/, so its links must start there.
  cpSync('docs', join(work, 'source/docs'), { recursive: true })
  const flags = ['--out', join(work, 'bundle'), '--title', `${name} ${version}`, '--description', description]
  execFileSync(process.execPath, ['dist/cli/main.js', 'bundle', join(work, 'source'), ...flags], {
    env: { ...process.env, XDG_CACHE_HOME: join(work, 'cache') },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  const map = readFileSync(join(work, 'bundle/AGENTS.md'), 'utf8')
  const missing = [...map.matchAll(/\]\((docs\/[^)]*)\)/g)].map(([, file]) => file).filter((file) => !existsSync(file))
  if (missing.length > 0) throw new Error(`the bundle has renamed pages of docs/ to ${missing.join(', ')}`)
  writeFileSync('AGENTS.md', map.replace('<this folder>', `npm:${name}`))
} finally {
  rmSync(work, { recursive: true, force: true })
}
