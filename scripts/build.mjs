// Compiles src/ to one module for each file in compiled/, and joins those into dist/, which also gets the types.
// Both folders are emptied first, so that a deleted source file leaves nothing behind.
import { spawnSync } from 'node:child_process'
import { chmodSync, cpSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { joinModules } from './join-modules.mjs'

// packages/detect runs this script from its own folder.
process.chdir(fileURLToPath(new URL('..', import.meta.url)))

for (const folder of ['compiled', 'dist']) rmSync(folder, { recursive: true, force: true })
const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' })
if (status !== 0) process.exit(status ?? 1)
await joinModules('compiled', 'dist')
chmodSync('dist/cli/main.js', 0o755)

// agentlane-detect is a copy of the two folders that import nothing else.
rmSync('packages/detect/dist', { recursive: true, force: true })
for (const path of ['dist/detect', 'dist/env', 'LICENSE']) cpSync(path, `packages/detect/${path}`, { recursive: true })
