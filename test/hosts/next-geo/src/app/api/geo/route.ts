import { createGeoHandler } from 'agentlane/next/handler'

export const runtime = 'nodejs'
export const dynamic = 'force-dynamic'

export const { GET } = createGeoHandler({
  preamble: (path) => `> The Markdown of ${path}.`,
  postamble: 'Written by Acme.',
})
