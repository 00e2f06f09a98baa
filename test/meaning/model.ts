// A small embedding model with the AI SDK's interface. It knows a few synonyms, and treats every other word as its own.
import { createHash } from 'node:crypto'

const SYNONYMS = [
  'invoice invoices billing payment receipt charged',
  'parcels shipping courier delivery package',
  'merger takeover',
  'date deadline',
  'revert undo',
].map((words) => words.split(' '))

/** The same vector for the same word, and nearly a right angle between any two others. */
export function wordVector(word, dimensions = 256) {
  const bytes = createHash('shake256', { outputLength: 2 * dimensions })
    .update(word)
    .digest()
  return Array.from({ length: dimensions }, (_, at) => bytes[2 * at] - bytes[2 * at + 1])
}

export function textVector(text, dimensions = 256) {
  const sum = new Array(dimensions).fill(0)
  for (const word of text.toLowerCase().match(/[\p{L}\d]+/gu) ?? ['nothing']) {
    const concept = SYNONYMS.find((words) => words.includes(word))?.[0]
    for (const [at, value] of wordVector(concept ?? word, dimensions).entries()) sum[at] += concept ? 3 * value : value
  }
  return sum
}

/** `calls` collects the texts of each call. `before` may throw or wait, to play a provider that fails. */
export function testModel({ modelId = 'test-model', dimensions = 256, maxEmbeddingsPerCall = 8, before } = {}) {
  const calls = []
  return {
    modelId,
    maxEmbeddingsPerCall,
    calls,
    sent: () => calls.flat().join('\n'),
    async doEmbed({ values, abortSignal }) {
      await before?.(values, abortSignal)
      calls.push(values)
      return { embeddings: values.map((text) => textVector(text, dimensions)) }
    },
  }
}
