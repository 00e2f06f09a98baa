import { agentlane } from 'agentlane/astro'
import { defineConfig } from 'astro/config'

export default defineConfig({
  site: 'https://blog.example',
  trailingSlash: 'never',
  integrations: [agentlane({ announce: true, preamble: (path) => `Read at ${path}` })],
})
