import { agentlane } from 'agentlane/h3'
import { H3, HTTPError } from 'h3-v2'
import { needsLogin, respond } from '../../conformance/site.mjs'

const app = new H3()
app.use(agentlane())
app.use((event) => {
  if (needsLogin(event.url.pathname, event.req.headers.get('cookie'))) throw new HTTPError({ status: 401 })
})
app.all('/**', (event) => respond(event.req))

export default app
