import { agentlane } from 'agentlane/node'
import compression from 'compression'
import express from 'express'
import { login, pages } from './node-site.mjs'

const app = express()
app.use(agentlane())
app.use(compression({ threshold: 0 }))
app.use(login)
app.use(pages)

export default app
