// The project around a folder, as its package.json files describe it.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf } from '../../http/failure.ts'
import { decodeMarkdown } from '../../site/page/authored.ts'

/** The fields of a package.json. The file is untrusted, so each field may have any type. */
export type Manifest = Readonly<Record<string, unknown>>

export function readPackageJson(folder: string): Manifest {
  const file = join(folder, 'package.json')
  try {
    return Object(JSON.parse(decodeMarkdown(readFileSync(file))))
  } catch (error) {
    throw new Error(`${file} cannot be read: ${messageOf(error)}`)
  }
}

export const hasPackageJson = (folder: string): boolean => existsSync(join(folder, 'package.json'))

/** A folder and all those above it, nearest first. */
export function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))]
}

/** The folders of the workspaces that a project declares to npm, Yarn, Bun or pnpm. */
export async function workspacesOf(project: string): Promise<string[]> {
  const { workspaces } = readPackageJson(project)
  const declared = [workspaces, Object(workspaces).packages, await pnpmWorkspaces(project)]
  const patterns = declared.filter(Array.isArray).flatMap((list) => list.map(String))
  if (patterns.length === 0) return []
  const { glob } = await import('tinyglobby')
  const files = await glob(
    patterns.map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`),
    { cwd: project, ignore: ['**/node_modules/**'], expandDirectories: false },
  )
  return files.sort().map((file) => join(project, dirname(file)))
}

async function pnpmWorkspaces(project: string): Promise<unknown> {
  const file = join(project, 'pnpm-workspace.yaml')
  if (!existsSync(file)) return undefined
  const text = decodeMarkdown(readFileSync(file))
  // pnpm accepts a file that is empty or has only comments, but the parser does not.
  if (!/^\s*[^\s#]/m.test(text)) return undefined
  const { parseYAML } = await import('confbox/yaml')
  try {
    return parseYAML<{ packages?: unknown } | undefined>(text)?.packages
  } catch (error) {
    throw new Error(`${file} cannot be read: ${messageOf(error).split('\n')[0]}`)
  }
}
