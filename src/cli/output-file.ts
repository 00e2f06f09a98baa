// Checks and writes the files that flags such as `--html` name.

import { createReadStream, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { text } from 'node:stream/consumers'

/** How many bytes are read to recognise a report. Only its stylesheet, which is far shorter, precedes its heading. */
const HEADING_WITHIN = 64 * 1024

/**
 * Throws unless the file is new or is an earlier report of the same command. This protects logs: the shell expands
 * `--html access_log*` so that the first log becomes the flag's value.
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

/** Reads the start of a regular file. Returns undefined for a missing file or a device, where nothing can be lost. */
async function startOf(file: string): Promise<string | undefined> {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
    return await text(createReadStream(file, { end: HEADING_WITHIN }))
  } catch (error) {
    throw cannotWrite('--html', file, error)
  }
}

/** Writes the file, or appends to it in mode `a`. It creates the folder if necessary. */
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
