export default {
  basePath: '/docs',
  trailingSlash: true,
  i18n: { locales: ['en', 'fr'], defaultLocale: 'en' },
  redirects: async () => [{ source: '/start', destination: '/guide/', permanent: true }],
}
