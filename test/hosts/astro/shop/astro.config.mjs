import node from '@astrojs/node'
import { agentlane } from 'agentlane/astro'
import { defineConfig } from 'astro/config'

export default defineConfig({
  site: 'https://shop.example',
  base: '/shop',
  devToolbar: { enabled: false },
  adapter: node({ mode: 'standalone' }),
  integrations: [agentlane({ config: './agentlane.config.js', site: { title: 'The shop', crawl: true } })],
})
