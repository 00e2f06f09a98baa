import { lstatSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../http/failure.ts'
import { Draft } from '../node/files/atomic.ts'
import { Folder } from '../node/folder/folder.ts'
import { rootPathOf } from '../serve/options/settings.ts'
import { policyWarnings } from '../serve/policy/check-policy.ts'
import { withoutPolicy, withPolicy } from '../site/robots/policy.ts'
import type { Build } from './plan.ts'

const NAME = 'robots.txt'
const NOTHING = Buffer.alloc(0)

/** Writes the policy into robots.txt, replacing the lines that an earlier build added. */
export async function writeRobots(build: Build, hasPages: boolean): Promise<void> {
  const { plan, settings, source, output } = build
  warnOfLimits(build)
  const policy = rootPathOf(settings) === '' && !settings.isExcluded(`/${NAME}`) ? settings.rules.robots : undefined
  const restated = (bytes: Buffer): Buffer => {
    const own = Buffer.from(withoutPolicy(bytes.toString('latin1')), 'latin1')
    try {
      return policy ? Buffer.from(withPolicy(own, policy)) : own
    } catch (error) {
      plan.onWarning(`policy: not stated, as ${messageOf(error)}`)
      return own
    }
  }

  // A server may have a route of this name, which a new file would hide. Its middleware states the policy.
  const mayCreate = hasPages && !plan.snapshotFile
  if (output.isSeparate && !output.isOwners(NAME)) {
    const beside = await contentIn(source)
    if (policy && (beside || mayCreate)) output.copy(NAME, restated(beside ?? NOTHING))
    return
  }

  // In the site's own folder, robots.txt is not recorded in the manifest. Comments mark the lines that a build added.
  const location = join(output.folder, NAME)
  const stats = lstatSync(location, { throwIfNoEntry: false })
  const bytes = (stats && (await contentIn(new Folder(output.folder)))) ?? NOTHING
  const wanted = restated(bytes)
  if (wanted.equals(bytes) || (!stats && !mayCreate)) return
  if (stats && !stats.isFile()) plan.onWarning(`policy: not stated, as ${NAME} is a link or a folder`)
  else if (wanted.length === 0) rmSync(location)
  else new Draft(location, wanted).publish()
}

async function contentIn(folder: Folder): Promise<Buffer | undefined> {
  const file = await folder.file(`/${NAME}`)
  return file && readFileSync(file.location)
}

function warnOfLimits({ plan, settings }: Build): void {
  for (const warning of policyWarnings(settings, rootPathOf(settings))) plan.onWarning(warning)
  if (settings.rules.isBlocked && !plan.canBlock) {
    plan.onWarning('policy: a file server refuses nobody, so for built files "block" only states "disallow"')
  }
}
