import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { ROOT } from '../support/cli.ts'

test("the middleware adapters' types fit their frameworks", () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node']
  const tsc = ['node_modules/typescript/bin/tsc', ...flags, 'test/adapters/apps/typed.ts']
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: ROOT, encoding: 'utf8' })
  expect([status, stdout]).toEqual([0, ''])
})
