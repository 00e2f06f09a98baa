// A server with OpenAI's embeddings API, and a configuration that reaches it through the AI SDK.
import { json } from 'node:stream/consumers'
import { listen } from '../support/http.ts'
import { textVector } from './model.ts'

export const API_KEY = 'correct-horse'

/** `statuses` are the answers to the next requests. `requests` collects each request's texts and time. */
export async function startProvider() {
  const [requests, statuses] = [[], []]
  const server = await listen(async (req, res) => {
    const { input } = await json(req)
    requests.push({ input, at: Date.now() })
    const { authorization } = req.headers
    const status = authorization === `Bearer ${API_KEY}` ? (statuses.shift() ?? 200) : 401
    const data = input.map((text) => ({ embedding: textVector(text, 1536) }))
    res.writeHead(status, { 'content-type': 'application/json', ...(status === 429 && { 'retry-after': '1' }) })
    res.end(JSON.stringify(status === 200 ? { data } : { error: { message: `You sent ${authorization}` } }))
  })
  const config = `import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
const provider = createOpenAICompatible({ name: 'test', baseURL: '${server.url}/v1', apiKey: process.env.API_KEY })
export default { site: { embedding: { model: provider.embeddingModel('embed-1') } } }`
  return { ...server, requests, statuses, config }
}
