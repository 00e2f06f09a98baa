import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PageFile } from './page-files.ts'
import type { Build } from './plan.ts'

/** Repeats `a/index.md` as `a.md`, since agents are told to add `.md` to a page's URL. The owner's `a.md` stays. */
export async function writeShortName({ plan, settings, source, output }: Build, file: PageFile): Promise<void> {
  if (!file.shortName || plan.answersShortNames || !settings.enableMdSuffix) return
  const own = output.isSeparate ? await source.file(`/${file.shortName}`) : undefined
  if (own) output.copy(file.shortName, readFileSync(own.location))
  else output.write(file.shortName, readFileSync(join(output.folder, file.markdownName)))
}
