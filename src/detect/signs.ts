// Patterns that classify a User-Agent which contains no known name. All but CAPITAL_AI match lower-case text. Every
// repetition in them is bounded, so each runs in linear time.

function anyOf(patterns: readonly string[], flags?: string): RegExp {
  return new RegExp(patterns.join('|'), flags)
}

/** Words that programs describe themselves with. */
export const BOT_WORD = /bot|agent|fetch|crawl|spider|search/

/** A bot word at the end of a product name. In a browser's User-Agent, only this position counts. */
export const BOT_PRODUCT = /(?:bot|agent|fetcher|crawler|spider)(?![a-z])|[a-z]-user\//

/** Words for AI, and the names of AI companies and products. They do not count inside URLs or email addresses. */
export const AI_WORD = anyOf([
  // "AI" as a word, but not in the locale `en-AI`. The letters come first, so that the look-behinds seldom run.
  'ai(?![a-z\\d])(?<=(?:^|[^a-z\\d])(?:gen|x)?ai)(?<!\\b[a-z]{2}[-_]ai(?=[;)]))',
  '(?:rag|mcp)(?![a-z\\d])(?<![a-z\\d]...)|llm(?:s?(?![a-z])|(?<![a-z]...))',
  'gpt|agentic|chatbot|assistbot|dataset|web.?index|deep.?research|citation',
  'openai|anthropic|claude|gemini|perplexity|mistral|deepseek|qwen|cohere(?!n)|copilot|(?:grok|groq|kimi)(?<![a-z]....)|codex',
  'moonshot|zhipu|chatglm|doubao|hunyuan|minimax|llama|hugging.?face|bedrock|vertex.?(?:ai|bot)|notebooklm|langchain|langgraph|crewai|autogen(?!e)',
  // The usual suffixes of a fetcher that acts for a user and of a crawler that collects training data.
  '-(?:user|extended)(?:[/;)]|$)',
])

/** "AI" or "RAG" joined to a name, which only capitals show: `NewsAI` and `AIReader`, but not `THAI` or `AIX`. */
export const CAPITAL_AI = /[a-z](?:AI|RAG)(?![A-Za-z\d])|(?<![A-Z])(?:AI|RAG)[A-Z][a-z]{2}/

/** The address of an AI company. */
export const AI_ADDRESS = /\.ai(?![\w-]|\.[a-z])|(?:openai|anthropic)\.com/

/** URLs and email addresses. The words in them are paths and people's names, which say nothing about the client. */
export const ADDRESS = /https?:\/\/[^\s;)]{0,200}|(?<![\w.-])[\w.-]{1,64}@[\w.-]{1,64}/g

/** What agents call themselves, and crawlers with a narrow job seldom do. */
export const AGENT_WORD = /agent|assistant|research/

/** The boilerplate that most crawlers copy from browsers. Removing it first makes the long patterns faster. */
export const BROWSER_WORDS =
  /mozilla\/5\.0 (?:\(compatible;)?|applewebkit\/537\.36 \(khtml, like gecko|safari\/537\.36/g

/** Names that contain a bot word by accident. They are removed before the User-Agent is judged. */
export const FALSE_BOT_NAMES = anyOf(
  [
    // HTTP libraries and API clients
    '(?:node|cross|isomorphic|minipass|registry|electron|whatwg|adobe|make|bun|deno)-fetch',
    '\\b(?:o|un|ohmy|lib|mozac|pre|url)fetch\\b',
    'superagent|proxy-agent|update-agent|mikrotik.?fetch|user[-_ ]?agent|(?:elastic|open|meili)search|boto(?:core|3|\\b)',
    // Phones, and words in their names
    'cubot|botswana|turbot|fubot|abbot|talbot|robotic|bottle|bottom|magent[ao]',
  ],
  'g',
)

/** Search engines' main crawlers. */
export const SEARCH_ENGINE =
  /googlebot|bingbot|msnbot|yandexbot|baiduspider|slurp|duckduckbot|applebot|petalbot|bravebot/

/** Bots that need the real page, such as monitors and search engines. A match overrides any sign of AI. */
export const OTHER_JOB = anyOf([
  // Monitoring
  'uptime|monitor|synthetic|health.?check|heartbeat|status|\\bping|pingbot|probe|watchdog|pagespeed|lighthouse',
  'pingdom|new.?relic|datadog|site24x7|zabbix|nagios|prometheus|grafana|dynatrace',
  // Link previews
  '(?<!\\d[-.+])preview|unfurl|embed(?!d)|opengraph|\\bog[-_ ]?(?:bot|fetch|image|tag)|link.?expand|card.?(?:bot|fetch)',
  'thumbnail|screenshot|favicon|image.?proxy|mastodon|pleroma|akkoma|misskey|fediverse|activitypub',
  'whatsapp|facebot|pinterest',
  // Feeds
  'feed(?!back)|rss|podcast|podcatch|subscriber',
  // SEO, advertising and checkers
  '(?<!mu)seo(?!ul)|backlink|\\bserp(?![ae])|(?<![bcf])rank|audit|sitemap|checker|(?:link|site).?check|(?:broken|dead).?link|validat',
  '\\bads?(?:bot|\\b)|ads\\.?txt|advert|brand.?safety|affiliate|webhook|cookie|accessib|inspect|analytics|verifier|verification',
  // Scanners and archives
  'scan(?!d)|security|vulnerab|malware|phish|archiv|heritrix|nutch',
  // Dependency updates
  'dependabot|renovate',
  // Search engines
  'search.?engine|-google\\b',
  SEARCH_ENGINE.source,
])

/**
 * Weaker hints of the jobs in `OTHER_JOB`. An AI agent can share their subject or owner, so a sign of AI overrides
 * them.
 */
export const OTHER_JOB_HINT = anyOf([
  // Search engines, which run many side crawlers under their name
  'google(?!api|user)|\\bbing\\b|yandex|baidu|yahoo|duckduck|naver|sogou|seznam|qwant|coccoc|mojeek|ecosia|wiby|mwmbl',
  '360spider|haosou|yisou|\\bdaum|mail\\.ru|rambler|youdao|kagi|marginalia|yacy|searx',
  // Podcasts and media
  '\\bpod|(?<!fore|broad)casts?(?![a-z])|cast(?:bot|box|er)|\\.fm\\b|radio|audio|music|player|episode|itunes|spotify',
  'video|(?<![a-z])media(?!wiki)|proxy|news.?reader',
  // Consent, advertising and brands
  'consent|privacy|gdpr|complian|(?<!re|he|lo|ro|le)ads?(?:bot|tech|serv|crawl)|contextual|sellers|\\bdsp|marketing|brand|campaign',
  // Dependencies and builds
  'dependenc|packag|updater?.?bot|upgrade|release|deploy|\\bci\\b|licen[cs]e',
  // Monitoring
  'check|watch|alert|observ|isdown|downtime|detect|track|stats|metric|speed|performance|\\bssl|\\btls|\\bcert|testing|\\bcss',
  // Surveys of domains and links, and filters
  'domain|whois|dns|survey|census|links|link.?bot|urls?.?bot|safe|protect|filter|spam|threat|plagiar|copyright',
  // Listings
  'job|career|price|product(?!i)|shop|coupon',
  // Chats and social networks
  'social|slack|discord|telegram|twitter|tweet|linkedin|reddit|bluesky|bsky|fedi|matrix|mattermost',
  // A browser from long before language models
  'msie|mozilla/[1-4]\\.|windows nt 5',
])

/** A phone, television, console or desktop app. On these, a bot word is part of a device's or an app's name. */
export const PERSONAL_DEVICE = anyOf([
  'android|iphone|ipad|\\bipod|\\bios\\b|watchos|tvos|cfnetwork|dalvik|mobile|harmonyos|openharmony|kaios|midp|symbian|blackberry',
  'smart-?tv|hbbtv|tizen|web[o0]s|\\broku|playstation|xbox|nintendo|electron/',
])

/** How every desktop browser opens: `Mozilla/5.0`, then its platform in a comment. */
export const DESKTOP_BROWSER =
  /^.{0,80}?(?:mozilla|opera)\/[^(]{1,16}\([^)]{0,80}(?:windows|mac|x11|linux|bsd|cros|msie|konqueror)/

/** What crawlers add to a browser's User-Agent, and people's browsers do not: `compatible`, an address, or `; Namespider`. */
export const CRAWLER_CONVENTIONS = anyOf([
  'compatible(?![;,] ?(?:msie|konqueror))',
  'https?://',
  '[ (;]\\+[a-z-]{1,40}\\.[a-z]',
  '[a-z]@[a-z-]{1,40}\\.[a-z]',
  'safari/[\\d.]{1,12}; [a-z]{0,40}(?:spider|crawler)',
])
