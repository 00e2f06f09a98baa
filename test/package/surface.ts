// All that users can rely on. Each name is promised for good: add to these lists, and never take away.

export const EXPORTS = {
  agentlane: ['DEFAULT_EXCLUDE_PATHS', 'agentlane', 'generateAgentNotFoundResponse'],
  'agentlane/detect': ['BOT_USER_AGENTS', 'detectLlmSignal', 'getRequestAgent', 'isAIAgent', 'isLlmRequest'],
  'agentlane/env': [
    'CANONICAL_AGENT_NAMES',
    'agentProperties',
    'getDrivingAgent',
    'withAgentParams',
    'withAgentUserAgent',
  ],
  'agentlane/markdown': ['htmlToMarkdown'],
  'agentlane/verify': ['createVerifier'],
  'agentlane/mcp': ['createMcp'],
  'agentlane/docs': ['openDocs'],
  'agentlane/node': ['agentlane'],
  'agentlane/fastify': ['agentlane'],
  'agentlane/koa': ['agentlane'],
  'agentlane/hono': ['agentlane'],
  'agentlane/h3': ['agentlane'],
  'agentlane/astro': ['agentlane'],
  'agentlane/sveltekit': ['agentlane'],
  'agentlane/vite': ['agentlane'],
  'agentlane/platform': ['cloudflare', 'netlify', 'vercel'],
  'agentlane/next': ['GEO_ROUTE', 'addDiscoveryHeaders', 'agentlane', 'createGeoMiddleware'],
  'agentlane/next/handler': [
    'clearLlmsTxtCache',
    'createGeoHandler',
    'createLlmsFullTxtHandler',
    'createLlmsTxtHandler',
    'extractDescription',
    'extractTitle',
    'routePathToUrl',
  ],
  'agentlane/next/config': ['withGeo'],
}

const words = (text) => text.trim().split(/\s+/)

export const OPTIONS = words(`
  excludePaths additionalBotUserAgents enableMdSuffix enableUserAgentDetection enableAutoConversion preamble postamble
  markdown select remove comments site browserAgents sharedCache notFoundStatus policy contentSignal announce copyButton
  search mcp skill indexPointer sectionLinks maxHtmlBytes verify onVisit onError`)

export const SITE_OPTIONS = words('title description baseUrl pages crawl openapi index groups unlisted embedding')

export const FLAGS = {
  audit: words('json html pages timeout ignore'),
  build: words(`
    base-url out title description exclude unlist select remove comments policy content-signal announce copy-button
    no-index-pointer no-skill config platform no-search no-mcp worker-first max-files model openapi render`),
  bundle: words('openapi render out agents-md title description base-url exclude unlist select remove comments config'),
  convert: words('url select remove comments front-matter explain render'),
  eval: words('min refresh model header render openapi base-url exclude unlist select remove comments config'),
  index: words('out model header render openapi base-url exclude unlist select remove comments config'),
  mcp: words('title refresh model header render openapi base-url exclude unlist select remove comments config'),
  report: words('since until log-format robots ranges json html questions'),
  search: words(
    'limit path lang json refresh model header also render openapi base-url exclude unlist select remove comments config',
  ),
  serve: words(`
    host port base-url title description exclude unlist select remove comments policy announce copy-button
    no-index-pointer config agent browser-agents shared-cache content-signal not-found-status max-html-bytes no-md-suffix
    no-user-agent-detection crawl openapi model index no-search mcp no-mcp no-section-links no-skill timeout json quiet`),
  whoami: words('json explain'),
}
