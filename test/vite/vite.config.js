import { agentlane } from 'agentlane/vite'

export default {
  plugins: [agentlane({ site: { baseUrl: 'https://example.com' } })],
}
