import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify'
import fastifyPlugin from 'fastify-plugin'
import { decompressAsStated } from '../http/codings.ts'
import type { PlainResponse } from '../http/messages.ts'
import { toHeaderRecord } from '../node/http/translate.ts'
import { createLane } from '../serve/lane.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'
import { resolveSettings } from '../serve/options/settings.ts'
import { withEarlierVary } from './earlier-headers.ts'
import { INDEX_THREAD } from './index-thread.ts'
import { intercept } from './node/intercept.ts'
import { readableOf } from './node/readable.ts'

/**
 * A plugin for Fastify. Register it before the routes and any login check.
 *
 * @example
 * app.register(agentlane())
 * app.register(agentlane, { sharedCache: true })
 */
export function agentlane(options?: AgentlaneOptions): FastifyPluginAsync
export function agentlane(fastify: FastifyInstance, options: AgentlaneOptions): Promise<void>
export function agentlane(
  first?: AgentlaneOptions | FastifyInstance,
  options?: AgentlaneOptions,
): FastifyPluginAsync | Promise<void> {
  if (isFastify(first)) return install(first, options)
  // A wrong option throws where it is written, not when Fastify boots.
  resolveSettings(first)
  return fastifyPlugin((fastify: FastifyInstance): Promise<void> => install(fastify, first), { name: 'agentlane' })
}
// With fastify-plugin, the hook covers the routes beside the plugin, and the 404 handler.
fastifyPlugin(agentlane, { name: 'agentlane' })

function isFastify(value: unknown): value is FastifyInstance {
  return 'addHook' in Object(value)
}

async function install(fastify: FastifyInstance, options?: AgentlaneOptions): Promise<void> {
  const lane = createLane(options, {
    basePath: fastify.prefix,
    decompress: decompressAsStated,
    indexWorkers: INDEX_THREAD,
  })
  const app = (): FastifyInstance['routing'] => fastify.routing
  fastify.addHook('onRequest', (request: FastifyRequest, reply: FastifyReply, done: (error?: Error) => void): void => {
    // @fastify/compress adds this method.
    const compresses = 'compress' in reply
    const answer = intercept(lane, { req: request.raw, res: reply.raw, target: request.originalUrl, app, compresses })
    if (answer) answer.then((response?: PlainResponse) => (response ? send(reply, response) : done())).catch(done)
    else done()
  })
}

function send(reply: FastifyReply, answer: PlainResponse): void {
  const response = withEarlierVary(answer, reply.getHeader('vary'))
  const headers = toHeaderRecord(response.headers)
  // An earlier hook also ran for the page request, and Fastify would send its cookies twice.
  if (headers['set-cookie']) reply.removeHeader('set-cookie')
  // Without a stream, Fastify would answer HEAD with a length of 0.
  reply.code(response.status).headers(headers).send(readableOf(response))
}
