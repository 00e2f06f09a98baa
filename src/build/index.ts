import { existsSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import pMap from 'p-map'
import { messageOf } from '../http/failure.ts'
import { Spool } from '../node/files/spool.ts'
import { lockedPathsOf } from '../node/folder/locks/index.ts'
import { SourceFolder } from '../node/folder/source-folder.ts'
import { INDEX_FOLDER } from '../node/indexing/index-folder.ts'
import { WorkersOnDemand } from '../node/workers/on-demand.ts'
import { resolveSettings, rootPathOf } from '../serve/options/settings.ts'
import { UNKNOWN_ORIGIN } from '../site/page/page-text.ts'
import { removeIndex } from './built-index.ts'
import { restoreOtherPages } from './change-html.ts'
import { BuildContent } from './content.ts'
import { readRobotsCheck, withDisallowedNames } from './disallowed-pages.ts'
import { embedSnapshot } from './embed.ts'
import { writeIndexFiles } from './index-files.ts'
import { markdownPathsOf } from './markdown-links.ts'
import { Output } from './output.ts'
import { type BuiltPage, buildPage } from './page.ts'
import type { PageFile } from './page-files.ts'
import type { Build, BuildPlan } from './plan.ts'
import { type BuildReport, reportOf } from './report.ts'
import { writeRobots } from './robots.ts'

function outputFolder(path: string): string {
  if (!existsSync(path)) return resolve(path)
  if (!statSync(path).isDirectory()) throw new Error(`${path} is a file, not a folder`)
  return realpathSync(path)
}

/** Writes the `.md` file of each page in a folder, and the site index. A folder without pages is left untouched. */
export async function buildSite(plan: BuildPlan): Promise<BuildReport> {
  const onError = (error: unknown): void => plan.onWarning(messageOf(error))
  const options = { ...plan.options, ...(!plan.hasSearch && !plan.snapshotFile && { search: false, mcp: undefined }) }
  const source = new SourceFolder(plan.folder)
  const lockedPaths = lockedPathsOf(source.root, onError)
  const settings = resolveSettings(options, { basePath: plan.basePath, defaultExcludePaths: [], lockedPaths, onError })
  const out = outputFolder(plan.out ?? plan.folder)
  const output = new Output(out, out !== source.root)
  const root = settings.publicRoot ?? UNKNOWN_ORIGIN + settings.basePath
  const content = new BuildContent(source, root, settings, plan)
  const escapesRobots = await readRobotsCheck({ source, output }, rootPathOf(settings))
  const found = await content.files(out)
  // A function that negotiates looks for each page's Markdown under its usual name, and answers at that URL anyway.
  const files =
    plan.negotiates && plan.hasSearch ? found : await withDisallowedNames(found, { source, output }, escapesRobots)

  const workers = new WorkersOnDemand()
  workers.expect(files.length)
  const linksToMarkdown = !plan.negotiates && settings.enableMdSuffix
  const markdownPaths = markdownPathsOf(linksToMarkdown ? files : [], source.root, settings)
  const build: Build = {
    plan,
    settings,
    root,
    source,
    content,
    output,
    workers,
    spool: new Spool(),
    markdownPaths,
    escapesRobots,
  }
  try {
    // Each thread has several pages queued, so that none is idle while the main thread reads and writes files.
    const concurrency = workers.threads > 1 ? 4 * workers.threads : 1
    const pages = await buildPages(build, files, 0, concurrency)
    const more = await content.moreFiles()
    pages.push(...(await buildPages(build, more, files.length, concurrency)))
    files.push(...more)
    // A framework's server has pages that are not in its folder.
    if (files.length > 0 && !plan.snapshotFile) content.patterns.report(onError)
    if (files.length > 0) await restoreOtherPages(build, files)
    if (plan.snapshotFile) await embedSnapshot(build, pages, plan.snapshotFile)
    const kept = files.length > 0 && !plan.snapshotFile ? await writeIndexFiles(build, pages) : []
    await writeRobots(build, files.length > 0)
    // An earlier build's files for pages that are now excluded must be deleted, even if no page is left.
    const isEmptied = files.length === 0 && content.hasExcluded && output.wasBuilt
    if (isEmptied || settings.isExcluded(`/${INDEX_FOLDER}/`)) await removeIndex(build)
    if (files.length > 0 || isEmptied) output.finish()
    return reportOf(files.length, pages, output.counts, kept)
  } finally {
    build.spool.close()
    await workers.close()
  }
}

/**
 * Builds pages a few at a time. `before` is how many were built earlier. A page that fails is skipped with a warning,
 * but a failure to write ends the build.
 */
async function buildPages(
  build: Build,
  files: readonly PageFile[],
  before: number,
  concurrency: number,
): Promise<BuiltPage[]> {
  const failures: unknown[] = []
  let done = 0
  const buildOne = async (file: PageFile, position: number): Promise<BuiltPage | undefined> => {
    if (failures.length > 0) return undefined
    try {
      return await buildPage(build, file, before + position)
    } catch (error) {
      if (error instanceof Error && 'syscall' in error) failures.push(error)
      else build.plan.onWarning(`${file.name}: left out: ${messageOf(error)}`)
      return undefined
    } finally {
      build.plan.onProgress?.(before + ++done, before + files.length)
    }
  }
  const pages = await pMap(files, buildOne, { concurrency })
  if (failures.length > 0) throw failures[0]
  return pages.filter((page) => page !== undefined)
}
