import { agentlane } from 'agentlane/hono'
import { Hono } from 'hono'
import { needsLogin, respond } from '../../conformance/site.mjs'

const app = new Hono()
app.use(agentlane({ app }))
app.use((c, next) => (needsLogin(c.req.path, c.req.header('cookie')) ? c.text('Sign in', 401) : next()))
app.all('*', (c) => respond(c.req.raw))

export default app
