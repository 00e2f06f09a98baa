import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Draft } from '../node/files/atomic.ts'
import { rootPathOf } from '../serve/options/settings.ts'
import { announce, COPY_TAG_START, withoutAnnouncement } from '../site/page/announce.ts'
import { COPY_SCRIPT, COPY_SCRIPT_PATH } from '../site/page/copy-script.ts'
import type { PageFile } from './page-files.ts'
import type { Build } from './plan.ts'

const hasScript = new WeakSet<Build>()

/** With `--out` the site stays untouched, and changed pages are written to the output folder. */
const changesInPlace = ({ plan, output }: Build): boolean => !output.isSeparate || plan.announceInPlace === true

/**
 * Adds what `announce` and `copyButton` ask for to a page, replacing what an earlier build added. `markdownPath` is the
 * page's `.md` file, if it has one. It returns the page as it will be served.
 */
export function changeHtml(build: Build, { name }: PageFile, html: Buffer, markdownPath?: string): Uint8Array {
  const { plan, settings, output } = build
  const copyButton = settings.copyButton && markdownPath ? 'files' : undefined
  const isInPlace = changesInPlace(build)
  // With `--out`, a page that an earlier build gave the button keeps it, and so still needs its script.
  if (copyButton || (!isInPlace && html.includes(COPY_TAG_START))) writeCopyScript(build)

  const rootPath = rootPathOf(settings)
  const markdownUrl = markdownPath && rootPath + markdownPath
  const plain = withoutAnnouncement(html)
  const adds = settings.announce || copyButton
  const changed = (adds && announce(plain, { rootPath, markdownUrl, pointers: settings.announce, copyButton })) || plain
  if (isInPlace) replacePage(build, name, html, changed)
  else if (adds && !output.copy(name, Buffer.from(changed)))
    plan.onWarning(`${name}: the output folder has one of its own`)
  return changed
}

/** Removes our additions from pages that were not built this time, since the files that they link to may be gone. */
export async function restoreOtherPages(build: Build, built: readonly PageFile[]): Promise<void> {
  if (!changesInPlace(build)) return
  const { settings, source } = build
  const builtNames = new Set(built.map(({ name }) => `/${name}`))
  // An excluded folder may be a site with a build of its own, whose additions name other files.
  const ownUrls = ['/llms.txt', COPY_SCRIPT_PATH].map((path) => `="${rootPathOf(settings)}${path}"`)
  for (const { name } of await source.pages(() => {})) {
    if (builtNames.has(name)) continue
    const html = readable(join(source.root, name))
    if (html && ownUrls.some((url) => html.includes(url))) replacePage(build, name, html, withoutAnnouncement(html))
  }
}

/** Errors are ignored, because an unreadable page has already been warned of or is excluded. */
function readable(location: string): Buffer | undefined {
  try {
    return readFileSync(location)
  } catch {
    return undefined
  }
}

function replacePage({ source }: Build, name: string, html: Buffer, changed: Uint8Array): void {
  const location = join(source.root, name)
  if (!html.equals(changed) && !lstatSync(location).isSymbolicLink()) new Draft(location, changed).publish()
}

/** If the site has its own file of that name, it is kept. */
function writeCopyScript(build: Build): void {
  if (hasScript.has(build)) return
  hasScript.add(build)
  const { source, output } = build
  const name = COPY_SCRIPT_PATH.slice(1)
  const own = join(source.root, name)
  if (output.isSeparate && lstatSync(own, { throwIfNoEntry: false })?.isFile()) output.copy(name, readFileSync(own))
  else output.write(name, Buffer.from(COPY_SCRIPT))
}
