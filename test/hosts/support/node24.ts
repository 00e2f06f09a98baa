import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { SCRATCH } from './project.ts'

const PREFIX = join(SCRATCH, 'node-24')

const hasNode24 = (folder) =>
  spawnSync(join(folder, 'node'), ['--version'], { encoding: 'utf8' }).stdout?.startsWith('v24.')

/** A PATH whose `node` is version 24: one found on PATH, else conda-forge's. */
export function pathWithNode24() {
  const folder = process.env.PATH.split(delimiter).find(hasNode24) ?? join(PREFIX, 'bin')
  if (!existsSync(join(folder, 'node'))) {
    if (spawnSync('micromamba', ['--version']).error) throw new Error('put Node 24 or micromamba on PATH')
    execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', PREFIX, '-c', 'conda-forge', 'nodejs=24'])
  }
  return folder + delimiter + process.env.PATH
}
