import { Readable } from 'node:stream'
import { agentlane } from 'agentlane/fastify'
import Fastify from 'fastify'
import { needsLogin } from '../../conformance/site.mjs'
import { answerTo, headersOf } from './node-site.mjs'

const app = Fastify()
app.register(agentlane())
app.addHook('preHandler', async (request, reply) => {
  if (needsLogin(request.url.split('?')[0], request.headers.cookie)) return reply.code(401).send()
})
app.all('/*', (request, reply) => {
  const response = answerTo(request.raw)
  reply.code(response.status).headers(headersOf(response))
  return reply.send(response.body ? Readable.from(response.body) : undefined)
})

export default app
