import { createServer } from 'node:http'
import { agentlane } from 'agentlane/node'
import { login, pages } from './node-site.mjs'

const app = (req, res) => login(req, res, () => pages(req, res))

const lane = agentlane()
const server = createServer((req, res) => lane(req, res, () => app(req, res)))

export default server
