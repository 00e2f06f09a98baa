import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../http/failure.ts'
import { IndexFolder } from '../../node/indexing/index-folder.ts'
import { renewIndex } from '../../node/indexing/renew-index.ts'
import { openTarget, targetUrl } from '../../node/indexing/site-target.ts'
import { MAX_STORED_PAGES, OBSTACLES, storeSite } from '../../node/indexing/store-site.ts'
import { resolveSettings } from '../../serve/options/settings.ts'
import { INDEX_MANIFEST, type IndexManifest } from '../../site/store/stored-format.ts'
import { figure } from '../../site/text.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { parseHeaders } from '../login-headers.ts'
import { ProgressBar } from '../progress.ts'
import { INDEX_FLAGS, LOGIN_FLAGS, MODEL_FLAGS, RENDER_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  out: { value: 'folder', help: 'where to store the index, or the one to update' },
  ...LOGIN_FLAGS,
  ...RENDER_FLAGS,
  ...MODEL_FLAGS,
  ...INDEX_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: "Store a site's index, for search and llms.txt without a crawl.",
  argument: 'folder, URL or stored index',
  flags: FLAGS,
  examples: [
    'agentlane index ./dist --out ./dist/llms-index',
    'agentlane index http://localhost:3000 --out ./public/llms-index',
    'agentlane index https://docs.example.com --header "Cookie: $SESSION" --out ./private-index',
  ],

  async run(target, flags) {
    if (!flags.out) throw new Error('index needs --out <folder>, where the index is stored')
    if (flags.render && flags.header)
      throw new Error(
        "--render cannot be used with --header: a server would show a member's pages to all who get the shell",
      )
    const progress = new ProgressBar(process.stderr)
    const options = await siteOptions(flags)
    const folder = new IndexFolder(flags.out)
    const onProgress = indexProgress(progress)
    const store = async (): Promise<{ manifest: IndexManifest; converted: number; failed: number }> => {
      if (!targetUrl(target) && existsSync(join(target, INDEX_MANIFEST)) && !holdsPages(target)) {
        const settings = resolveSettings(options, { defaultExcludePaths: [] })
        return {
          manifest: await renewIndex(new IndexFolder(target), folder, settings, onProgress),
          converted: 0,
          failed: 0,
        }
      }
      const site = openTarget(target, options, (error) => progress.warn(messageOf(error)), {
        headers: parseHeaders(flags.header),
        render: flags.render,
      })
      return storeSite(site, folder, onProgress)
    }
    const { manifest, converted, failed } = await store().finally(() => progress.clear())
    const { written, unchanged, removed } = folder.counts
    const { cut = '' } = manifest.site
    if (cut === 'limit')
      progress.warn(`the index is cut: it holds ${figure(MAX_STORED_PAGES)} pages, up to 100 links and 16 folders deep`)
    if (OBSTACLES[cut]) progress.warn(`the index is nearly empty: ${OBSTACLES[cut]}`)
    const missing = manifest.vectors?.missing ?? 0
    if (missing > 0)
      progress.warn(
        `${figure(missing)} ${missing === 1 ? 'passage has' : 'passages have'} no vector; run it with the model`,
      )
    if (failed > 0)
      progress.warn(`${figure(failed)} paths gave no answer; pages that the index had are kept, so run it again`)
    process.stdout.write(`Pages: ${figure(manifest.pages)} in ${flags.out}, ${figure(converted)} converted\n`)
    process.stdout.write(
      `Files: ${figure(written)} written, ${figure(unchanged)} unchanged, ${figure(removed)} removed\n`,
    )
    if (manifest.login) process.stdout.write('It holds private pages: keep it out of the files that you serve.\n')
    return failed > 0 || OBSTACLES[cut] ? 1 : 0
  },
}

/** True if the folder has pages. An index may be stored in the site's own folder, and then the pages are the source. */
const holdsPages = (folder: string): boolean => readdirSync(folder).some((name) => /\.html?$/i.test(name))
