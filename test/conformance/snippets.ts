import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { ROOT } from '../support/cli.ts'

const linesOf = (text) => text.split('\n').flatMap((line) => line.trim() || [])

function codeBlocksUnder(heading, markdown) {
  const blocks = []
  let current = ''
  for (const [, title, language, code] of markdown.matchAll(/^#+ (.+)$|^```(\w*).*\n([\s\S]*?)^```$/gm)) {
    if (title) current = title
    else if (current === heading && language !== 'sh') blocks.push(code)
  }
  return blocks
}

/**
 * Holds that the docs show what the tests run: the nth code block under `heading` (shell commands aside) is taken
 * from the nth file, in order. The file may have more lines between. Paths are relative to the repository.
 */
export function expectSnippets(doc, heading, ...files) {
  const blocks = codeBlocksUnder(heading, readFileSync(join(ROOT, doc), 'utf8'))
  expect(blocks, `code blocks under "${heading}" in ${doc}`).toHaveLength(files.length)
  for (const [index, file] of files.entries()) {
    const source = linesOf(readFileSync(join(ROOT, file), 'utf8'))
    let from = 0
    for (const line of linesOf(blocks[index])) {
      from = source.indexOf(line, from) + 1
      expect(from, `${doc} shows "${line}", which ${file} does not have there`).toBeGreaterThan(0)
    }
  }
}
