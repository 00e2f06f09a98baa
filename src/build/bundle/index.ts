// `agentlane bundle`: a site's pages as files to ship in a package.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { FileCounts } from '../../node/files/atomic.ts'
import { homeOf } from '../../site/editor/listed-page.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import { clip } from '../../site/text.ts'
import { Output } from '../output.ts'
import { MAP_NAME } from './file-names.ts'
import { bundleMapOf } from './map.ts'
import { type BundleAddress, BundleFiles } from './page-files.ts'

export interface BundlePlan extends BundleAddress {
  /** The folder to write into. */
  readonly out: string
  readonly title?: string
  readonly description?: string
}

export interface BundleReport {
  readonly title: string
  readonly pages: number
  readonly counts: FileCounts
  /** The files that were not written, because the owner has files of the same names. */
  readonly kept: readonly string[]
}

export async function writeBundle(view: IndexView, plan: BundlePlan): Promise<BundleReport> {
  const output = new Output(plan.out, true)
  // A folder has one manifest, so `build` and `bundle` would each delete the other's files as stale.
  if (['llms.txt', 'sitemap.md'].some((name) => isGenerated(output, name)) && !isGenerated(output, MAP_NAME))
    throw new Error(`${plan.out} holds the files of "agentlane build"; give the bundle a folder of its own`)
  const index = await view.index()
  const files = await BundleFiles.of(view, plan)
  if (files.pages.length === 0) throw new Error('no page has Markdown to put in a bundle')

  const kept: string[] = []
  for (const page of files.pages) {
    const content = Buffer.from(await files.textOf(page))
    // A page is recorded as a copy, because a folder's generated files do not count as its pages when it is searched.
    if (!output.copy(page.file, content) && !holds(join(plan.out, page.file), content)) kept.push(page.file)
  }
  const home = homeOf(files.pages)
  const title = clip(plan.title ?? index.siteName ?? home?.title ?? '', 120) || 'Documentation'
  const map = bundleMapOf(files.pages, {
    title,
    summary: plan.description ?? index.description ?? home?.description,
    root: plan.origin && plan.origin + plan.rootPath,
    isComplete: !index.cut,
  })
  if (!output.write(MAP_NAME, Buffer.from(map))) kept.push(MAP_NAME)
  output.finish()
  return { title, pages: files.pages.length, counts: output.counts, kept }
}

const isGenerated = (output: Output, name: string): boolean =>
  existsSync(join(output.folder, name)) && !output.isOwners(name)

function holds(path: string, content: Buffer): boolean {
  try {
    return readFileSync(path).equals(content)
  } catch {
    return false
  }
}
