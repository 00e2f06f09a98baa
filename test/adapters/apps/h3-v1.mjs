import { agentlane } from 'agentlane/h3'
import { createApp, createError, defineEventHandler, getHeader, toWebRequest } from 'h3'
import { needsLogin, respond } from '../../conformance/site.mjs'

const app = createApp()
app.use(agentlane())
app.use(
  defineEventHandler((event) => {
    if (needsLogin(event.path.split('?')[0], getHeader(event, 'cookie'))) throw createError({ statusCode: 401 })
  }),
)
app.use(defineEventHandler((event) => respond(toWebRequest(event))))

export default app
