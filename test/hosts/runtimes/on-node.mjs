import { serve } from '@hono/node-server'

const { default: app } = await import(process.argv[2])
serve({ fetch: app.fetch, hostname: process.env.HOST, port: Number(process.env.PORT), overrideGlobalObjects: false })
