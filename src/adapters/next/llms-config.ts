import { webUrl } from '../../site/paths.ts'
import { isSitePath } from './geo-route.ts'

export interface LlmsTxtEntry {
  /** The page's path, such as `/pricing`. */
  readonly path: string
  readonly title: string
  readonly description?: string
}

export interface LlmsTxtConfig {
  readonly siteTitle: string
  readonly siteDescription?: string
  /** The public address of the site's root, such as `https://example.com`. */
  readonly baseUrl: string
  /** Further pages. An entry replaces what the page.md of its path says. */
  readonly entries?: readonly LlmsTxtEntry[]
  /** How long the file is kept, here and in caches. Default: 3600. */
  readonly cacheTtlSeconds?: number
  /** The folder to search for page.md files. Default: `app`, else `src/app`. */
  readonly appDir?: string
  /** The address at which the app reaches itself. Default: the server's own, else `baseUrl`. */
  readonly internalBaseUrl?: string
}

const isText = (value: unknown): value is string => typeof value === 'string'
const isEntry = (entry?: Partial<LlmsTxtEntry>): boolean =>
  isText(entry?.path) &&
  isSitePath(entry.path.replace(/#.*/s, '')) &&
  isText(entry.title) &&
  isText(entry.description ?? '')

const CHECKS: Record<keyof LlmsTxtConfig, readonly [wanted: string, holds: (value: unknown) => boolean]> = {
  siteTitle: ['a string', isText],
  siteDescription: ['a string', (value) => isText(value ?? '')],
  baseUrl: ['an http(s) URL, such as https://example.com', (value) => isText(value) && webUrl(value) !== undefined],
  entries: [
    'a list of { path, title, description? } whose paths start with "/"',
    (value = []) => Array.isArray(value) && value.every(isEntry),
  ],
  cacheTtlSeconds: ['a whole number from 0', (value = 0) => Number.isSafeInteger(value) && Number(value) >= 0],
  appDir: ["a folder's path", (value) => isText(value ?? '')],
  internalBaseUrl: ['a string', (value) => isText(value ?? '')],
}

/** Throws one line that names the first wrong option. */
export function checkLlmsConfig(config: LlmsTxtConfig | undefined): void {
  const unknown = Object.keys(config ?? {}).find((name) => !Object.hasOwn(CHECKS, name))
  if (unknown) throw new TypeError(`${unknown}: no such option; the options are ${Object.keys(CHECKS).join(', ')}`)
  for (const [name, [wanted, holds]] of Object.entries(CHECKS)) {
    if (!holds(config?.[name as keyof LlmsTxtConfig])) throw new TypeError(`${name}: this must be ${wanted}`)
  }
}
