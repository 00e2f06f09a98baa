import { createLlmsTxtHandler } from 'agentlane/next/handler'

export const { GET } = createLlmsTxtHandler({
  siteTitle: 'Acme',
  siteDescription: 'Tools for tea',
  baseUrl: 'https://example.com',
  entries: [{ path: '/blog/green', title: 'Green tea', description: 'How to brew it' }],
})
