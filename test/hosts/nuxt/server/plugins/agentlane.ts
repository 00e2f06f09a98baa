import { agentlane } from 'agentlane/h3'

export default agentlane()
