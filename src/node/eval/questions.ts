// Reads the file of questions that `agentlane eval` asks: one JSON object on each line.
import { messageOf } from '../../http/failure.ts'
import { readQuery } from '../../site/search-query.ts'

export interface Question {
  /** Its line in the file, from 1. */
  readonly line: number
  readonly query: string
  /** The paths or URLs of the pages that answer. Any one of them is enough. Empty while the answer is unknown. */
  readonly pages: readonly string[]
  /** Text that the passage has to contain. */
  readonly text?: string
}

const EXAMPLE = '{"query": "rotate a key", "pages": ["/keys"]}'

/** Throws for the first line that is no question. `file` names it in the message. */
export function parseQuestions(content: string, file: string): Question[] {
  return content.split(/\r\n?|\n/).flatMap((source, index) => {
    if (!source.trim()) return []
    try {
      return { line: index + 1, ...questionIn(source) }
    } catch (error) {
      throw new Error(`${file}, line ${index + 1}: ${messageOf(error)}; write one ${EXAMPLE} on each line`)
    }
  })
}

function questionIn(source: string): Omit<Question, 'line'> {
  let fields: Record<string, unknown>
  try {
    fields = JSON.parse(source) ?? {}
  } catch {
    throw new Error('it is not JSON')
  }
  const { query, pages, text } = fields
  if (typeof query !== 'string') throw new Error('"query" is missing or no string')
  if (!Array.isArray(pages) || !pages.every((page) => typeof page === 'string' && page.trim())) {
    throw new Error('"pages" is missing or no list of paths')
  }
  if (text != null && typeof text !== 'string') throw new Error('"text" is no string')
  return { query: readQuery({ q: query }).words, pages: pages.map((page) => page.trim()), text: text || undefined }
}
