import { Readable } from 'node:stream'
import type { FastifyInstance, FastifyPluginCallback, FastifyReply, FastifyRequest } from 'fastify'
import { createLane } from '../serve/lane.ts'
import type { AgentlaneOptions } from '../serve/options.ts'
import { intercept } from './node/intercept.ts'
import { toHeaderRecord } from './node/translate.ts'

/**
 * A plugin for Fastify. Register it before the routes and any login check.
 *
 * @example
 * app.register(agentlane())
 */
export function agentlane(options?: AgentlaneOptions): FastifyPluginCallback {
  if (options && 'addHook' in Object(options))
    throw new TypeError('agentlane: call it, as in app.register(agentlane(options))')
  const atRoot = createLane(options)

  function plugin(fastify: FastifyInstance, _options: unknown, registered: () => void): void {
    const lane = fastify.prefix ? createLane(options, { basePath: fastify.prefix }) : atRoot
    const app = (): FastifyInstance['routing'] => fastify.routing
    fastify.addHook(
      'onRequest',
      (request: FastifyRequest, reply: FastifyReply, done: (error?: Error) => void): void => {
        const answer = intercept(lane, { req: request.raw, res: reply.raw, target: request.originalUrl, app })
        if (answer) answer.then((response: Response) => send(reply, response)).catch(done)
        else done()
      },
    )
    registered()
  }

  // What fastify-plugin would set: the hook then covers the routes beside the plugin, and the 404 handler.
  return Object.assign(plugin, {
    [Symbol.for('skip-override')]: true,
    [Symbol.for('fastify.display-name')]: 'agentlane',
  })
}

function send(reply: FastifyReply, response: Response): void {
  const headers = toHeaderRecord(response.headers)
  // Fastify would add these cookies to those that an earlier hook has set for the second time.
  if (headers['set-cookie']) reply.removeHeader('set-cookie')
  // Without a stream, Fastify would answer HEAD with a length of 0.
  const body = response.body ? Readable.from(response.body, { objectMode: false }) : Readable.from([])
  reply.code(response.status).headers(headers).send(body)
}
