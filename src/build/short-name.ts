import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PageFile } from './page-files.ts'
import type { Build } from './plan.ts'

/** Repeats `a/index.md` as `a.md`, since agents are told to add `.md` to a page's URL. The owner's `a.md` stays. */
export async function writeShortName(build: Build, file: PageFile): Promise<void> {
  const { plan, settings, source, output } = build
  if (!file.shortName || plan.answersShortNames || !settings.enableMdSuffix) return
  const own = output.isSeparate ? await source.file(`/${file.shortName}`) : undefined
  // `Disallow: /a/` does not cover `/a.md`. The rule may name the folder although the page is served without the slash.
  const folder = file.path.replace(/\/?$/, '/')
  if (own) output.copy(file.shortName, readFileSync(own.location))
  else if (!build.escapesRobots(folder, file.shortName))
    output.write(file.shortName, readFileSync(join(output.folder, file.markdownName)))
}
