// The files that a flag such as `--html` names.

import { createReadStream, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { text } from 'node:stream/consumers'

/** A report's heading follows its stylesheet, which is far shorter than this. */
const HEADING_WITHIN = 64 * 1024

/**
 * Throws unless `--html` may write this file: it is new, or is an earlier report of the same command.
 * In `--html access_log*` the shell has made the first log the flag's value, so the name alone proves nothing.
 */
export async function checkHtmlOutput(file: string, command: 'report' | 'audit'): Promise<void> {
  if (file === '') throw new Error('--html needs a value: --html <file>')
  const start = await startOf(file)
  if (start === undefined) return
  // An empty file with another name may be a log that was just rotated.
  if (start === '' && /\.html?$/i.test(file)) return
  if (start.startsWith('<!doctype html>') && start.includes(`<p class="eyebrow">agentlane ${command}</p>`)) return
  throw new Error(
    `--html: "${file}" was not written by "agentlane ${command}", and would be overwritten; name a new file`,
  )
}

/** The start of a regular file. A device, such as /dev/stdout on a pipe, holds nothing that could be lost. */
async function startOf(file: string): Promise<string | undefined> {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
    return await text(createReadStream(file, { end: HEADING_WITHIN }))
  } catch (error) {
    throw cannotWrite('--html', file, error)
  }
}

/** Writes the file, or in mode `a` adds to it, and makes its folder if need be. */
export async function writeOutput(flag: string, file: string, content: string, mode: 'w' | 'a' = 'w'): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeFile(file, content, { flag: mode })
  } catch (error) {
    throw cannotWrite(flag, file, error)
  }
}

const cannotWrite = (flag: string, file: string, error: unknown): Error =>
  new Error(`${flag}: cannot write "${file}" (${(error as NodeJS.ErrnoException).code})`)
