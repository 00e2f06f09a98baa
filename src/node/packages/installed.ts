// Finds installed packages by reading folders. No package's code is run, and no package manager.
import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../http/failure.ts'
import { clip } from '../../site/text.ts'
import { hasPackageJson, type Manifest, readPackageJson, withParents, workspacesOf } from './project.ts'

export interface InstalledPackage {
  /** The name by which the project imports it. For an alias, that is not the name in its package.json. */
  readonly name: string
  /** Its own name and its version, such as `fastify@5.1.0`. */
  readonly label: string
  /** The package's folder, with symbolic links resolved. */
  readonly folder: string
  readonly manifest: Manifest
}

export const ALL_PACKAGES = '*'

/** No part starts with a dot, so a name cannot lead out of node_modules. */
const PACKAGE_NAME = /^(?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/
const REQUIRED = ['dependencies', 'devDependencies']
const OPTIONAL = ['optionalDependencies', 'peerDependencies']

/** The package's name, or `*`, of a source such as `npm:fastify`. Undefined for any other kind of source. */
export function packageNameOf(source: string): string | undefined {
  // cmd.exe passes the single quotes of 'npm:*' on.
  const name = /^'?npm:(.*?)'?$/s.exec(source)?.[1]
  if (name === undefined || name === ALL_PACKAGES || PACKAGE_NAME.test(name)) return name
  const [, bare] = /^(.+)@[^/]*$/.exec(name) ?? []
  if (bare) throw new Error(`npm:${name}: the installed version is the one that is read; write npm:${bare}`)
  throw new Error(`npm:${name} names no package; write npm:<name>, or 'npm:*' for all of the project's dependencies`)
}

/** What to call a source of packages, and a path that is the same from every folder of the project. */
export function describePackages(source: string, cwd: string): { name: string; place: string } | undefined {
  const name = packageNameOf(source)
  if (!name) return undefined
  return {
    name:
      name === ALL_PACKAGES
        ? "the docs of this project's npm dependencies, at their installed versions (each is under the path /<package>/)"
        : `the docs of the installed npm package ${name}`,
    place: join(withParents(cwd).find(hasPackageJson) ?? cwd, `npm:${name}`),
  }
}

/** The package of that name as code in `cwd` would import it, or with `*` every dependency of the project there. */
export async function findPackages(
  name: string,
  cwd: string,
  warn: (error: unknown) => void,
): Promise<InstalledPackage[]> {
  const project = withParents(cwd).find(hasPackageJson)
  if (name !== ALL_PACKAGES) return [await findPackage(name, cwd, project)]
  if (!project) throw new Error(`npm:* needs a project, but there is no package.json in ${cwd} or above it`)

  const found = new Map<string, InstalledPackage>()
  const missing = new Set<string>()
  for (const member of [project, ...(await workspacesOf(project))]) {
    const manifest = readPackageJson(member)
    const namesIn = (fields: readonly string[]): string[] =>
      fields.flatMap((field) => Object.keys(Object(manifest[field]))).filter((each) => PACKAGE_NAME.test(each))
    const required = new Set(namesIn(REQUIRED))
    for (const each of new Set([...required, ...namesIn(OPTIONAL)])) {
      const folder = installedFolder(each, member)
      if (!folder && required.has(each)) missing.add(each)
      try {
        const installed = folder ? packageAt(folder, each) : undefined
        if (installed && !found.has(installed.label)) found.set(installed.label, installed)
      } catch (error) {
        warn(new Error(`${each} is left out: ${messageOf(error)}`))
      }
    }
  }
  if (found.size === 0) {
    if (missing.size === 0) throw new Error(`npm:*: ${join(project, 'package.json')} has no installed dependencies`)
    throw new Error(`npm:*: the dependencies of ${project} are not in node_modules; ${remedyIn(project)}`)
  }
  if (missing.size > 0) warn(new Error(`not installed, and so left out: ${clip([...missing].join(', '), 300)}`))
  return [...found.values()]
}

async function findPackage(name: string, cwd: string, project: string | undefined): Promise<InstalledPackage> {
  const nearest = installedFolder(name, cwd)
  if (nearest) return packageAt(nearest, name)
  if (project) {
    // A package can import itself, and its author can see what its users will find.
    if (readPackageJson(project).name === name) return packageAt(project, name)
    // pnpm keeps a workspace's dependencies in that workspace, and indirect ones under .pnpm.
    const pnpmFolders = withParents(project).map((folder) => join(folder, 'node_modules', '.pnpm'))
    for (const importer of [...(await workspacesOf(project)), ...pnpmFolders]) {
      const folder = installedFolder(name, importer)
      if (folder) return packageAt(folder, name)
    }
  }
  throw new Error(`npm:${name} is not in node_modules of ${cwd} or above it; ${remedyIn(cwd)}`)
}

function installedFolder(name: string, importer: string): string | undefined {
  return withParents(importer)
    .map((folder) => join(folder, 'node_modules', name))
    .find(hasPackageJson)
}

function packageAt(folder: string, name: string): InstalledPackage {
  const manifest = readPackageJson(folder)
  const text = (value: unknown): string => (typeof value === 'string' ? clip(value, 214) : '')
  const label = [text(manifest.name) || name, text(manifest.version)].filter(Boolean).join('@')
  return { name, label, folder: realpathSync.native(folder), manifest }
}

function remedyIn(folder: string): string {
  const usesPlugAndPlay = withParents(folder).some((each) => existsSync(join(each, '.pnp.cjs')))
  return usesPlugAndPlay
    ? "Yarn's Plug'n'Play keeps packages in archives, so set nodeLinker: node-modules"
    : 'install first, or run the command in the project'
}
