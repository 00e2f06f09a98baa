// Finds and starts an installed Chromium. It never downloads one.
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import type { Browser, BrowserType } from 'playwright-core'
import { messageOf } from '../../http/failure.ts'

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge']
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
)
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe']

/** The project's own copy is found too, since `npx agentlane` runs from another folder. */
function loadPlaywright(): BrowserType {
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      return createRequire(from)('playwright-core').chromium
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error
    }
  }
  throw new Error('--render needs the package playwright-core; run "npm install --save-dev playwright-core"')
}

function findProgram(chromium: BrowserType): string {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles32, LOCALAPPDATA } = process.env
  if (CHROME_PATH && !existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH: ${CHROME_PATH}: no such file`)
  const found = [
    CHROME_PATH,
    ...PROGRAMS.flatMap((name) =>
      PATH.split(delimiter)
        .filter(Boolean)
        .map((folder) => join(folder, name)),
    ),
    ...ON_MACOS,
    ...[PROGRAMFILES, programFiles32, LOCALAPPDATA].flatMap((folder) =>
      ON_WINDOWS.map((name) => folder && join(folder, name)),
    ),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path))
  if (found) return found
  throw new Error(
    '--render found no browser; install Chrome or Chromium, as with "npx playwright-core install chromium", or set CHROME_PATH',
  )
}

/**
 * Returns a function that starts the browser. It throws at once, saying what to install, if the package or the browser
 * is missing.
 */
export function chromiumLauncher(warn: (error: unknown) => void): () => Promise<Browser> {
  const chromium = loadPlaywright()
  const executablePath = findProgram(chromium)
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({ executablePath, chromiumSandbox, args: ['--disable-gpu'] })
  return async () => {
    try {
      // Chromium has no sandbox for root, nor in most containers.
      if (process.getuid?.() === 0) return await launch(false)
      return await launch(true).catch(async () => {
        const browser = await launch(false)
        warn(new Error('Chromium runs without its sandbox, which this system does not allow'))
        return browser
      })
    } catch (cause) {
      throw new Error(`--render: ${executablePath} does not start: ${messageOf(cause).split('\n', 1)[0]}`, { cause })
    }
  }
}
