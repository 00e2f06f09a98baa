// The marked block in an owner's AGENTS.md, which points to a bundle.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, relative, sep } from 'node:path'
import { escapeInline } from '../../markdown/escape.ts'
import { Draft } from '../../node/files/atomic.ts'
import { encodePath } from '../../site/paths.ts'
import { markdownLink } from '../../site/text.ts'
import { MAP_NAME } from './file-names.ts'

/** A file of instructions for agents. Every byte outside the bundle's block stays as it is. */
export class PointerFile {
  /** With links resolved, because CLAUDE.md is often a link to AGENTS.md and must stay one. */
  readonly #path: string
  /** The bundle's folder as seen from the file. It names the block, so that one file can point to several bundles. */
  readonly #folder: string
  readonly #markers: { readonly start: string; readonly end: string }

  /** Throws if the file cannot take the block, so that this is known before anything is written. */
  constructor(path: string, bundleFolder: string) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is a folder, not a file`)
    this.#path = existsSync(path) ? realpathSync(path) : path
    this.#folder = `${relative(dirname(path), bundleFolder).replaceAll(sep, '/') || '.'}/`
    const name = `agentlane bundle ${encodePath(this.#folder)}`
    this.#markers = { start: `<!-- BEGIN ${name} -->`, end: `<!-- END ${name} -->` }
    this.#split()
  }

  /** Returns false when the block was up to date. */
  update(title: string): boolean {
    const { text, before, after } = this.#split()
    const newline = text.includes('\r\n') ? '\r\n' : '\n'
    const map = markdownLink(this.#folder + MAP_NAME, encodePath(this.#folder + MAP_NAME))
    const advice = `${escapeInline(title)}: before you rely on what you remember of it, read ${map}. It is the map of the documentation in that folder.`
    const block = Buffer.from([this.#markers.start, advice, this.#markers.end].join(newline)).toString('latin1')
    const gap = /(?:^|\n\r?\n)$/.test(text) ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2)
    const updated = before === undefined ? text + gap + block + newline : before + block + after
    if (updated !== text) new Draft(this.#path, Buffer.from(updated, 'latin1')).publish()
    return updated !== text
  }

  /** The file's text, and the parts around the block if it has one. Latin-1 keeps the bytes of any encoding. */
  #split(): { text: string; before?: string; after?: string } {
    const text = existsSync(this.#path) ? readFileSync(this.#path, 'latin1') : ''
    if (text.includes('\0')) throw new Error(`${this.#path} is not in UTF-8; save it in that encoding`)
    const { start, end } = this.#markers
    const [starts, ends] = [text.split(start), text.split(end)]
    if (starts.length === 1 && ends.length === 1) return { text }
    if (starts.length === 2 && ends.length === 2 && text.indexOf(start) < text.indexOf(end))
      return { text, before: starts[0], after: ends[1] }
    throw new Error(`${this.#path} must have "${start}" and then "${end}" once each, or neither`)
  }
}
