import node from '@astrojs/node'
import { agentlane } from 'agentlane/astro'
import { defineConfig } from 'astro/config'

export default defineConfig({
  output: 'server',
  adapter: node({ mode: 'standalone' }),
  security: { allowedDomains: [{ hostname: '127.0.0.1' }] },
  integrations: [agentlane()],
})
