import type { SiteIdentity } from '../site/formats/index-parts.ts'
import { SKILL_INDEXES, skillFiles } from '../site/formats/skill.ts'
import { UNKNOWN_ORIGIN } from '../site/page/page-text.ts'
import type { SiteIndex } from '../site/store/entry.ts'
import type { Build } from './plan.ts'

/** Writes the skill, unless the site has skills of its own. Gives the names of the site's own files. */
export async function writeSkill(build: Build, index: SiteIndex, site: SiteIdentity): Promise<string[]> {
  const { settings, source, output } = build
  // A skill is installed far from the site, so it is of no use without the site's address.
  if (!settings.skill || site.root.startsWith(UNKNOWN_ORIGIN) || index.entries.length === 0) return []
  const files = [...(await skillFiles(index, site))].filter(([path]) => !settings.isExcluded(path))
  // Clients take the first index that they find, so ours in one folder would hide the site's in the other.
  const own: string[] = []
  for (const path of new Set([...SKILL_INDEXES, ...files.map(([path]) => path)])) {
    if ((await source.file(path)) || output.isOwners(path.slice(1))) own.push(path.slice(1))
  }
  if (own.length === 0) for (const [path, text] of files) output.write(path.slice(1), Buffer.from(text))
  return own
}
