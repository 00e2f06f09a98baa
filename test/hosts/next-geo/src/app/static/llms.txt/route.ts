import { createLlmsTxtHandler } from 'agentlane/next/handler'

export const dynamic = 'force-static'

export const { GET } = createLlmsTxtHandler({
  siteTitle: 'Acme',
  baseUrl: 'https://acme.invalid',
  entries: [{ path: '/pricing', title: 'Our prices' }],
})
