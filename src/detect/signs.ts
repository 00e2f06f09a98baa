// What the wording of a User-Agent says when no name in it is known. Every pattern reads lower-case text,
// and every repeat in them is bounded, so each runs in linear time.

function anyOf(patterns: readonly string[], flags?: string): RegExp {
  return new RegExp(patterns.join('|'), flags)
}

/** Words that programs describe themselves with. */
export const BOT_WORD = /bot|agent|fetch|crawl|spider|search/

/** The same as the end of a product's name, which is all that counts among a browser's own products. */
export const BOT_PRODUCT = /(?:bot|agent|fetcher|crawler|spider)(?![a-z])/

/** Names that hold a bot word by accident. The rest of the User-Agent is judged without them. */
export const INNOCENT_NAMES = anyOf(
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

/** Jobs that need the real page, and search engines that run many bots under one name. */
export const OTHER_JOB = anyOf([
  // Monitoring
  'uptime|monitor|synthetic|health.?check|heartbeat|status|\\bping|pingbot|probe|watchdog|pagespeed|lighthouse',
  'pingdom|new.?relic|datadog|site24x7|zabbix|nagios|prometheus|grafana|dynatrace',
  // Link previews
  '(?<!\\d[-.+])preview|unfurl|embed(?!d)|opengraph|\\bog[-_ ]?(?:bot|fetch|image|tag)|link.?expand|card.?(?:bot|fetch)',
  'thumbnail|screenshot|favicon|image.?proxy|mastodon|pleroma|akkoma|misskey|fediverse|activitypub',
  'whatsapp|facebot|pinterest',
  // Feeds
  'feed(?!back)|rss|podcast|subscriber',
  // SEO, advertising and checkers
  '(?<!mu)seo(?!ul)|backlink|\\bserp(?![ae])|(?<![bcf])rank|audit|sitemap|checker|(?:link|site).?check|(?:broken|dead).?link|validat',
  '\\bads?(?:bot|\\b)|ads\\.?txt|advert|brand.?safety|affiliate|webhook|cookie|accessib|inspect|analytics|verifier|verification',
  // Scanners and archives
  'scan(?!d)|security|vulnerab|malware|phish|archiv|heritrix|nutch',
  // Search engines
  'search.?engine|googlebot|google\\.com/(?:bot|search|crawling|webmasters)|-google\\b|\\bbing(?:bot|\\b)|msnbot',
  'yandex|baidu|yahoo|slurp|duckduck|applebot|naver|sogou|seznam|qwant|coccoc|mojeek|petalbot|bravebot|ecosia|wiby|mwmbl',
])

/** The platform of a phone, television, console or desktop app: there, a bot word is a model's or an app's name. */
export const PERSONAL_DEVICE = anyOf([
  'android|iphone|ipad|\\bipod|\\bios\\b|watchos|tvos|cfnetwork|dalvik|mobile|harmonyos|openharmony|kaios|midp|symbian|blackberry',
  'smart-?tv|hbbtv|tizen|web[o0]s|\\broku|playstation|xbox|nintendo|electron/',
])

/** How every desktop browser opens: `Mozilla/5.0`, then its platform in a comment. */
export const DESKTOP_BROWSER =
  /^.{0,80}?(?:mozilla|opera)\/[^(]{1,16}\([^)]{0,80}(?:windows|mac|x11|linux|bsd|cros|msie|konqueror)/

/** What crawlers add to a browser's User-Agent, and people's browsers do not: `compatible`, or an address. */
export const CRAWLER_MANNERS = anyOf([
  'compatible(?![;,] ?(?:msie|konqueror))',
  'https?://',
  '[ (;]\\+[a-z-]{1,40}\\.[a-z]',
  '[a-z]@[a-z-]{1,40}\\.[a-z]',
])
