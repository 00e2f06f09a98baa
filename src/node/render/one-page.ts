import { basename, dirname } from 'node:path'
import { UNKNOWN_ORIGIN } from '../../site/page/page-text.ts'
import { isShell } from '../../site/page/shell.ts'
import { encodePath } from '../../site/paths.ts'
import { Folder } from '../folder/folder.ts'
import { chromiumLauncher } from './chromium.ts'
import { drawPage, type LoadOwn } from './draw-page.ts'
import { folderLoader } from './folder-site.ts'

/** A page's HTML, drawn in the browser if it is an empty shell. Its scripts come from beside its file, or from its URL. */
export async function drawIfShell(
  html: string,
  { file, url }: { file?: string; url?: string },
  warn: (error: unknown) => void,
): Promise<string> {
  const launch = chromiumLauncher(warn)
  if (!isShell(html)) return html
  const name = basename(file ?? '').replace(/^index\.html?$/, '')
  const address = url ?? `${UNKNOWN_ORIGIN}/${encodePath(name)}`
  const load: LoadOwn = file
    ? folderLoader(new Folder(dirname(file)), new URL('.', address).href.slice(0, -1))
    : async (each, accept) => (url ? fetch(each, { headers: { accept } }) : new Response(null, { status: 404 }))
  const browser = await launch()
  return (await drawPage(browser, address, html, load).finally(() => browser.close())).html
}
