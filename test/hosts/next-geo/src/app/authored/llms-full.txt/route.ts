import { createLlmsFullTxtHandler } from 'agentlane/next/handler'

export const { GET } = createLlmsFullTxtHandler({ siteTitle: 'Acme', baseUrl: 'https://example.com' })
