import { agentlane } from 'agentlane/next'

export default agentlane()
