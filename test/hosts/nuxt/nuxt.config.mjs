export default {
  compatibilityDate: '2026-07-01',
  telemetry: false,
  devtools: { enabled: false },
  nitro: { externals: { inline: [/site\.mjs$/] } },
  routeRules: { '/vue/prerendered': { prerender: true } },
}
