import { CODE_MARKER } from '../content/plan.ts'
import { mapLines } from '../write/buffer.ts'
import { commentIn, hasLineComments } from './language.ts'

const MARKER = new RegExp(`${CODE_MARKER}(\\(\\d+\\))`, 'g')
const ENDS_IN_COMMENT_START = /(?:\/\/|#|--|;;|\/\*|%)$/

/**
 * Code whose numbered markers are comments, so that it still runs when it is copied. Where a comment would break the
 * line or its syntax is not known, the marker is taken out, and `note` says on which line it stood.
 */
export function placeMarkers(code: string, language: string): { code: string; note: string } {
  const notes: string[] = []
  const placed = mapLines(code, (line, index) => {
    const at = line.indexOf(CODE_MARKER)
    if (at === -1) return line
    const before = line.slice(0, at).trimEnd()
    if (ENDS_IN_COMMENT_START.test(before.slice(-2))) return line.replace(MARKER, '$1')
    const numbers = Array.from(line.matchAll(MARKER), (match) => match[1]).join(' ')
    const bare = line.replace(MARKER, '').trimEnd()
    if (hasLineComments(language) && !bare.endsWith('\\')) return `${bare} ${commentIn(language, numbers)}`
    notes.push(`${numbers} on line ${index + 1}`)
    return bare
  })
  return { code: placed, note: notes.length > 0 ? `Numbers in the code above: ${notes.join(', ')}.` : '' }
}
