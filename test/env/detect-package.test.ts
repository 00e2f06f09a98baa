import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ROOT } from '../support/cli.ts'

const manifestOf = (folder) => JSON.parse(readFileSync(`${ROOT}${folder}package.json`, 'utf8'))

test('agentlane-detect has the version and the entry points of agentlane, and no dependencies', () => {
  const [whole, small] = [manifestOf(''), manifestOf('packages/detect/')]
  expect(small).toMatchObject({
    version: whole.version,
    engines: whole.engines,
    exports: { '.': whole.exports['./detect'], './env': whole.exports['./env'] },
  })
  expect(Object.keys(small).filter((field) => /dependencies/i.test(field))).toEqual([])
})
