import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeHtml } from '../markdown/decode.ts'
import { rootPathOf } from '../serve/options/settings.ts'
import { SiteRules } from '../site/robots/site-rules.ts'
import { ownFile } from './own-file.ts'
import type { PageFile } from './page-files.ts'
import type { Build } from './plan.ts'

const rulesByBuild = new WeakMap<Build, Promise<SiteRules>>()

/** Repeats `a/index.md` as `a.md`, since agents are told to add `.md` to a page's URL. The owner's `a.md` stays. */
export async function writeShortName(build: Build, file: PageFile): Promise<void> {
  const { plan, settings, source, output } = build
  if (!file.shortName || plan.answersShortNames || !settings.enableMdSuffix) return
  const own = output.isSeparate ? await source.file(`/${file.shortName}`) : undefined
  if (own) output.copy(file.shortName, readFileSync(own.location))
  else if (!(await escapesRobots(build, file)))
    output.write(file.shortName, readFileSync(join(output.folder, file.markdownName)))
}

/** `Disallow: /a/` does not cover `/a.md`, so a copy there would open the page to crawlers. */
async function escapesRobots(build: Build, { path }: PageFile): Promise<boolean> {
  const pendingRules = rulesByBuild.get(build) ?? readRules(build)
  rulesByBuild.set(build, pendingRules)
  const rules = await pendingRules
  // The rule may name the folder, although the host serves its page without the slash.
  const folder = path.replace(/\/?$/, '/')
  return !rules.allows(folder) || rules.withholds(folder)
}

async function readRules(build: Build): Promise<SiteRules> {
  const bytes = await ownFile(build, 'robots.txt')
  return new SiteRules({ own: bytes ? decodeHtml(bytes) : '', host: '' }, rootPathOf(build.settings))
}
