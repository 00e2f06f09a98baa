// The files that a viewer or a description refers to. Nothing off the site's origin is ever read.
import { webUrl } from '../../../http/url.ts'
import { UNKNOWN_ORIGIN } from '../../page/page-text.ts'
import { rootsForLinks, type SiteRoots } from '../site-roots.ts'
import type { SiteSource } from '../source.ts'
import { embeddedDescription, viewerInSettings, viewerOf } from './viewers.ts'

export interface TextFile {
  /** Where it was found, after any redirects. */
  readonly path: string
  readonly text: string
  readonly bytes?: Uint8Array
}

const MAX_REDIRECTS = 5
const MAX_SETTINGS_FILES = 5

export class SiteFiles {
  readonly #site: SiteRoots
  readonly #rootPath: string

  constructor(roots: readonly string[], rootPath: string) {
    this.#site = rootsForLinks(roots, rootPath)
    this.#rootPath = rootPath
  }

  /**
   * The path from the site's root that a reference in the file `from` names; undefined on another origin. Docs at
   * `/docs` often show `/openapi.json`, whose path from there is `/../openapi.json`.
   */
  resolve(reference: string, from: string, base = ''): string | undefined {
    const url = webUrl(reference, webUrl(base, UNKNOWN_ORIGIN + this.#rootPath + from)?.href)
    if (!url || !this.#site.hasHost(url.host)) return undefined
    return (this.#site.pathOf(url) ?? this.#rootPath.replace(/\/[^/]+/g, '/..') + url.pathname) + url.search
  }

  async read(source: SiteSource, path: string, redirects = 0): Promise<TextFile | undefined> {
    const answer = await source.file(path)
    if (answer.kind === 'text') return { ...answer, path }
    const moved = answer.kind === 'moved' && redirects < MAX_REDIRECTS && this.resolve(answer.location, path)
    return moved ? this.read(source, moved, redirects + 1) : undefined
  }

  /** The descriptions that the page at `path` shows: the paths of those on this origin, and the URLs of the others. */
  async shownBy(source: SiteSource, path: string, html: string): Promise<{ paths: string[]; elsewhere: string[] }> {
    const viewer = viewerOf(html)
    const resolve = (reference: string): string | undefined => this.resolve(reference, path, viewer.base)
    const [descriptions, settings] = [[...viewer.descriptions], [...viewer.settings]]
    // The loop also meets the files that it adds.
    for (const [at, reference] of settings.entries()) {
      const settingsPath = at < MAX_SETTINGS_FILES && resolve(reference)
      const text = (settingsPath && (await this.read(source, settingsPath))?.text) || ''
      const found = embeddedDescription(text)
        ? { descriptions: [reference], settings: [] }
        : viewerInSettings(text, path)
      descriptions.push(...found.descriptions)
      settings.push(...found.settings)
    }
    return {
      paths: descriptions.flatMap((reference) => resolve(reference) ?? []),
      elsewhere: descriptions.filter((reference) => !resolve(reference)),
    }
  }
}
