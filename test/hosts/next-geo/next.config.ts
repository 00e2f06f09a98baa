import { withGeo } from 'agentlane/next/config'
import type { NextConfig } from 'next'

const nextConfig: NextConfig = {
  output: 'standalone',
  basePath: '/site',
  headers: async () => [
    {
      source: '/pricing',
      headers: [
        { key: 'Cache-Control', value: 'public, s-maxage=600' },
        { key: 'CDN-Cache-Control', value: 'max-age=600' },
        { key: 'Vary', value: 'Origin' },
      ],
    },
  ],
}

export default withGeo(nextConfig)
