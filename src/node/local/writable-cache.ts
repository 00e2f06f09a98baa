// A coding agent's sandbox often forbids writing to the home folder, and its searches must still be answered.
import { accessSync, constants, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Only this user may read the folder, since it may hold private pages. */
export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
}

/** The cache folder at `path`. If that cannot be written, a temporary copy of it that lasts as long as the process. */
export function writableCache(path: string, warn: (error: unknown) => void): string {
  try {
    makePrivateFolder(path)
    accessSync(path, constants.W_OK)
    return path
  } catch (error) {
    const problem = `the cache folder ${path} cannot be written (${(error as NodeJS.ErrnoException).code})`
    try {
      const temporary = mkdtempSync(join(tmpdir(), 'agentlane-cache-'))
      process.once('exit', () => rmSync(temporary, { recursive: true, force: true }))
      const copy = join(temporary, 'index')
      makePrivateFolder(copy)
      if (existsSync(path)) cpSync(path, copy, { recursive: true })
      warn(new Error(`${problem}, so the index is not kept for the next run`))
      return copy
    } catch {
      throw new Error(`${problem}; search an index that "agentlane index" stored`)
    }
  }
}
