import { appendFileSync, chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Matches the temporary file of a `Draft`. Only a killed process leaves one behind. */
export const DRAFT_NAME = /^\.agentlane-\d+-\d+\.tmp$/

export interface FileCounts {
  written: number
  unchanged: number
  removed: number
}

let drafts = 0

/** A temporary file beside the target. It replaces the target once complete, so readers never see half a file. */
export class Draft {
  readonly path: string
  readonly #target: string

  constructor(target: string, content: Uint8Array | string = '') {
    this.#target = target
    this.path = join(dirname(target), `.agentlane-${process.pid}-${drafts++}.tmp`)
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(this.path, content)
  }

  append(content: string): void {
    appendFileSync(this.path, content)
  }

  /** Replaces the target file, and keeps its permissions. */
  publish(): void {
    const mode = statSync(this.#target, { throwIfNoEntry: false })?.mode
    if (mode !== undefined) chmodSync(this.path, mode)
    renameSync(this.path, this.#target)
  }

  discard(): void {
    rmSync(this.path, { force: true })
  }
}
