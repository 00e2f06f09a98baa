import { agentlane } from 'agentlane/koa'
import Koa from 'koa'
import { needsLogin } from '../../conformance/site.mjs'
import { answerTo, headersOf } from './node-site.mjs'

const app = new Koa()
app.use(agentlane())
app.use((ctx, next) => (needsLogin(ctx.path, ctx.get('cookie')) ? ctx.throw(401) : next()))
app.use((ctx) => {
  const response = answerTo(ctx.req)
  ctx.body = response.body ?? ''
  ctx.status = response.status
  ctx.set(headersOf(response))
})
// Koa logs a client that leaves mid-stream, which the suite does on purpose.
app.silent = true

export default app
