import { agentlane } from 'agentlane'
import { site } from './libraries.mjs'

const lane = agentlane()

export default {
  fetch: (request) => lane(request, site),
}
