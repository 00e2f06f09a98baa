import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { MAP_NAME } from '../../build/bundle/file-names.ts'
import { writeBundle } from '../../build/bundle/index.ts'
import { PointerFile } from '../../build/bundle/pointer.ts'
import { messageOf } from '../../http/failure.ts'
import { OutdatedIndexError } from '../../node/local/cache-place.ts'
import { openLocalSite } from '../../node/local/local-site.ts'
import { printable } from '../../node/terminal.ts'
import { CUT_REASONS } from '../../site/formats/index-parts.ts'
import { clip, figure } from '../../site/text.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { ProgressBar } from '../progress.ts'
import { INDEX_FLAGS, RENDER_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  out: { value: 'folder', help: 'where to write the bundle, or the one to update' },
  'agents-md': { value: 'file', help: 'keep a block in this file that points to the bundle' },
  title: { value: 'text', help: `the site's title in ${MAP_NAME}` },
  description: { value: 'text', help: `the site's summary in ${MAP_NAME}` },
  ...RENDER_FLAGS,
  ...INDEX_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: 'Write the pages as linked Markdown files with a map, to ship in a package.',
  argument: 'source',
  flags: FLAGS,
  examples: [
    'agentlane bundle ./dist --out ./docs',
    'agentlane bundle https://docs.example.com --out ./vendor/example-docs --agents-md AGENTS.md',
  ],

  async run(source, flags) {
    if (!flags.out) throw new Error('bundle needs --out <folder>, where the files are written')
    if (flags['agents-md'] === '') throw new Error('--agents-md needs a value: --agents-md <file>')
    const out = resolve(flags.out)
    checkPlaces(source, out, flags['agents-md'])
    const pointer = flags['agents-md'] ? new PointerFile(resolve(flags['agents-md']), out) : undefined
    const options = await siteOptions(flags)
    const progress = new ProgressBar(process.stderr)
    let outdated: OutdatedIndexError | undefined
    const onError = (error: unknown): void => {
      if (error instanceof OutdatedIndexError) outdated = error
      else progress.warn(messageOf(error))
    }
    // A bundle holds no vectors.
    const withoutModel = { ...options, site: { ...options.site, embedding: undefined } }
    const site = openLocalSite(
      source,
      withoutModel,
      { onError, onProgress: indexProgress(progress) },
      { render: flags.render },
    )
    // Always read the site again, so that a release does not ship stale pages from the cache.
    await site.index.update(true).finally(() => progress.clear())
    if (outdated) throw outdated.cause
    const { report, cut } = await site.index.use(async (view) => {
      const { origin, hosts, rootPath = view.store.rootPath } = site
      const { title, description } = options.site ?? {}
      return {
        report: await writeBundle(view, { out, origin, hosts, rootPath, title, description }),
        cut: view.store.cut,
      }
    })

    if (cut) progress.warn(`the bundle lacks pages: ${CUT_REASONS[cut]}`)
    if (report.kept.length > 0) {
      const names = clip(report.kept.join(', '), 300)
      progress.warn(`not replaced, as bundle did not write them or they were edited since: ${names}`)
    }
    const { written, unchanged, removed } = report.counts
    const lines = [
      `Pages: ${figure(report.pages)} in ${flags.out}, mapped in ${join(flags.out, MAP_NAME)}`,
      `Files: ${figure(written)} written, ${figure(unchanged)} unchanged, ${figure(removed)} removed`,
      ...(pointer ? [`Pointer: ${flags['agents-md']}, ${pointer.update(report.title) ? 'written' : 'unchanged'}`] : []),
    ]
    for (const line of lines) process.stdout.write(`${printable(line)}\n`)
    return cut === 'failures' ? 1 : 0
  },
}

/** Resolves symbolic links in a path whose last parts may not exist yet. */
const realPath = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(realPath(dirname(path)), basename(path))

function checkPlaces(source: string, out: string, pointer: string | undefined): void {
  if (existsSync(out) && !statSync(out).isDirectory()) throw new Error(`--out: ${out} is a file, not a folder`)
  if (existsSync(source) && (realPath(out) + sep).startsWith(join(realpathSync(source), sep)))
    throw new Error(`--out: ${out} is inside ${source}, so the next run would read the bundle as part of the site`)
  if (pointer && realPath(resolve(pointer)) === realPath(join(out, MAP_NAME)))
    throw new Error(`--agents-md: ${pointer} is the bundle's own map; name a file outside it, or another --out`)
}
