// llms-full.txt, in several files where the host limits a file's size.
import type { Build } from './plan.ts'

/** The bytes that are reserved in each file for the lines that link to the other parts. */
const NOTICE_BYTES = 8192

const nameOf = (part: number): string => (part === 1 ? 'llms-full.txt' : `llms-full-${part}.txt`)

/**
 * Writes the pieces, each a whole page, to llms-full.txt, then llms-full-2.txt and so on. Returns false and writes
 * nothing if the site has its own llms-full.txt.
 */
export async function writeFullText({ plan, root, output }: Build, pieces: AsyncIterator<string>): Promise<boolean> {
  const room = (plan.maxFileBytes ?? Number.POSITIVE_INFINITY) - NOTICE_BYTES
  const urlOf = (part: number): string => `<${root}/${nameOf(part)}>`
  let next = await pieces.next()

  async function* fileText(part: number): AsyncGenerator<string> {
    if (part > 1) yield `This is part ${part} of the site's text, which starts in ${urlOf(1)}.\n\n`
    for (let bytes = 0; !next.done; next = await pieces.next()) {
      const isFirst = bytes === 0
      bytes += Buffer.byteLength(next.value)
      if (bytes > room && !isFirst) break
      yield next.value
    }
    if (!next.done) yield `---\n\nThis file does not hold every page. The text goes on in ${urlOf(part + 1)}.\n`
  }

  if (!(await output.writeInPieces(nameOf(1), fileText(1)))) return false
  for (let part = 2; !next.done; part++) {
    if (!(await output.writeInPieces(nameOf(part), fileText(part)))) {
      plan.onWarning(`${nameOf(part)} is a file of yours, so a part of llms-full.txt is missing`)
    }
  }
  return true
}
