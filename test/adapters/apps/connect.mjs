import { agentlane } from 'agentlane/node'
import connect from 'connect'
import { login, pages } from './node-site.mjs'

const app = connect()
app.use(agentlane())
app.use(login)
app.use(pages)

export default app
