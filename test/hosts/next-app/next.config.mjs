export default {
  output: 'standalone',
  experimental: { authInterrupts: true },
  redirects: async () => [{ source: '/store', destination: '/shop', permanent: true }],
  headers: async () => [
    {
      source: '/shop/cached',
      headers: [
        { key: 'Cache-Control', value: 'public, s-maxage=600' },
        { key: 'CDN-Cache-Control', value: 'max-age=600' },
        { key: 'Vary', value: 'Origin' },
        { key: 'Link', value: '</author>; rel="author"' },
      ],
    },
  ],
}
