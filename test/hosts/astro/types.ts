import { agentlane } from 'agentlane/astro'
import { defineConfig } from 'astro/config'

defineConfig({ integrations: [agentlane({ config: './agentlane.config.js', select: 'main' })] })
// @ts-expect-error: there is no such option
agentlane({ selects: 'main' })
