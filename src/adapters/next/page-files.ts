import type { Dirent } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { type AuthoredMarkdown, splitFrontMatter } from '../../site/page/authored.ts'
import { type AppRoute, findAppRoute, fixedPath, inPrecedence, urlSegmentsOf } from './routes.ts'

const ROUTE_FILE = /^(?:page|route)\.(?:[jt]sx?|mdx?)$/
const PAGES_FILE = /^(?!_)(.+)\.(?:[jt]sx?|mdx?)$/

/**
 * An app's page.md files. A path is only ever compared with what a walk of the folder found, and the walk follows no
 * symbolic link, so no request can name a file outside.
 */
export class PageFiles {
  readonly #appDir?: string
  #routes?: Promise<AppRoute[]>

  constructor(appDir?: string) {
    this.#appDir = appDir
  }

  /** The page.md of the route that renders `path`. */
  async read(path: string): Promise<AuthoredMarkdown | undefined> {
    const file = findAppRoute(await this.#list(), path)?.file
    return file === undefined ? undefined : splitFrontMatter(await readFile(file, 'utf8'))
  }

  /** The paths that have a page.md of their own. */
  async paths(): Promise<string[]> {
    return [...new Set((await this.#list()).flatMap((route) => (route.file && fixedPath(route)) || []))]
  }

  #list(): Promise<AppRoute[]> {
    if (process.env.NODE_ENV !== 'production') return listRoutes(this.#appDir)
    this.#routes ??= listRoutes(this.#appDir).catch((error: unknown) => {
      this.#routes = undefined
      throw error
    })
    return this.#routes
  }
}

/** Routes without a page.md are listed too, since they hide a dynamic route that has one. */
async function listRoutes(appDir?: string): Promise<AppRoute[]> {
  // `resolve`, as a bundler that sees `process.cwd()` in a path copies the whole project into the build.
  for (const folder of appDir === undefined ? ['app', 'src/app'] : [appDir]) {
    const routes = await appRoutes(resolve(folder), [])
    if (routes.length > 0) return inPrecedence([...routes, ...(await pagesRoutes(resolve(folder, '../pages'), []))])
  }
  return []
}

async function entriesOf(folder: string): Promise<Dirent[]> {
  try {
    return await readdir(folder, { withFileTypes: true })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
}

async function appRoutes(folder: string, segments: readonly string[]): Promise<AppRoute[]> {
  const routes: AppRoute[] = []
  for (const entry of await entriesOf(folder)) {
    const path = join(folder, entry.name)
    const added = entry.isDirectory() && entry.name !== 'node_modules' ? urlSegmentsOf(entry.name) : undefined
    if (added) routes.push(...(await appRoutes(path, [...segments, ...added])))
    else if (entry.isFile() && entry.name === 'page.md') routes.push({ segments, file: path })
    else if (ROUTE_FILE.test(entry.name)) routes.push({ segments })
  }
  return routes
}

async function pagesRoutes(folder: string, segments: readonly string[]): Promise<AppRoute[]> {
  const routes: AppRoute[] = []
  for (const entry of await entriesOf(folder)) {
    const name = PAGES_FILE.exec(entry.name)?.[1]
    if (entry.isDirectory()) routes.push(...(await pagesRoutes(join(folder, entry.name), [...segments, entry.name])))
    else if (name) routes.push({ segments: name === 'index' ? segments : [...segments, name] })
  }
  return routes
}
