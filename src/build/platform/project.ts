import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
import { parseJSONC } from 'confbox/jsonc'
import { parseTOML } from 'confbox/toml'
import { messageOf } from '../../http/failure.ts'
import { Draft } from '../../node/files/atomic.ts'
import { fingerprint } from '../../node/files/manifest.ts'

const NOTICE = 'agentlane build replaces this file until you edit it.'
const FIRST_LINE = /^[^\n]*agentlane build replaces this file until you edit it\. ([0-9a-f]{32})\r?\n/

const fingerprintOf = (text: string): string => fingerprint('', [Buffer.from(text)])

/** The folder in which a platform looks for functions and configuration. Names are relative to it. */
export class Project {
  readonly root: string
  /** The files that this build wrote or found up to date. */
  readonly written: string[] = []
  /** Instructions and remarks to print for the user. */
  readonly notes: string[] = []
  /** Warnings about options that will not work on this host. */
  readonly warnings: string[] = []

  constructor(root: string) {
    this.root = root
  }

  /** The first of these names that exists. */
  find(...names: string[]): string | undefined {
    return names.find((name) => existsSync(resolve(this.root, name)))
  }

  /** The files in a folder and below it, relative to it and sorted. There are none if it does not exist. */
  filesIn(folder: string): string[] {
    const path = join(this.root, folder)
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return []
    return readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(path, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort()
  }

  /** Turns an absolute path into a name relative to the project, with forward slashes. */
  relative(path: string): string {
    return relative(this.root, path).replaceAll(sep, '/')
  }

  read(name: string): string {
    return new TextDecoder().decode(readFileSync(join(this.root, name)))
  }

  /** A TOML or JSON file's content, which is an empty object if there is no such file. */
  readConfig<Config>(name: string): Config {
    if (!this.find(name)) return {} as Config
    try {
      return (
        (name.endsWith('.toml')
          ? parseTOML<Config>(this.read(name))
          : parseJSONC<Config>(this.read(name), { allowTrailingComma: true })) ?? ({} as Config)
      )
    } catch (error) {
      throw new Error(`${name} cannot be read: ${messageOf(error).split('\n')[0]}`)
    }
  }

  /** Writes a file. The caller has checked that the name is free, or that a build wrote the existing file. */
  create(name: string, text: string): void {
    new Draft(join(this.root, name), text).publish()
    this.written.push(name)
  }

  /** Whether `generate` wrote the file, which may have been edited since. */
  isGenerated(name: string): boolean {
    return FIRST_LINE.test(this.read(name))
  }

  /** Writes a file that later builds keep current. Its first line holds a fingerprint, by which an edit is detected. */
  generate(name: string, text: string, comment = '//'): void {
    const wanted = `${comment} ${NOTICE} ${fingerprintOf(text)}\n${text}`
    const found = this.find(name) && this.read(name)
    const [firstLine = '', recorded] = FIRST_LINE.exec(found ?? '') ?? []
    if (found === wanted) this.written.push(name)
    else if (found === undefined || recorded === fingerprintOf(found.slice(firstLine.length))) this.create(name, wanted)
    else if (recorded !== fingerprintOf(text)) {
      this.notes.push(
        `${name} is yours, so it lacks this build's options and rules. Delete it to have it written anew.`,
      )
    }
  }

  /**
   * Writes the platform's entry file. If the user has one under any of `names`, tells them what to add to it instead.
   */
  connect(names: readonly [string, ...string[]], text: string, advice: string): void {
    const own = this.find(...names)
    if (!own) this.create(names[0], text)
    else if (!this.read(own).includes('agentlane')) this.notes.push(`Add to ${own}:\n${advice}`)
  }
}
