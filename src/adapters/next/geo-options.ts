// createGeoMiddleware and createGeoHandler each get their own options, and are bundled apart. So the middleware
// names its options in each rewrite, and the handler warns of those that were given to the wrong one.
import type { OptionName } from '../option-names.ts'

/** A request header with the names of the middleware's options. */
export const OPTIONS_HEADER = 'x-agentlane-options'

/** These have their effect in the middleware alone. */
const IN_MIDDLEWARE: readonly string[] = [
  'excludePaths',
  'additionalBotUserAgents',
  'enableMdSuffix',
  'enableUserAgentDetection',
  'browserAgents',
  'serverHook',
]

/** The middleware must know these to send their paths to the handler, which answers them. */
const IN_BOTH: readonly OptionName[] = ['policy', 'contentSignal', 'search', 'mcp']

/** These options change HTML, which neither the middleware nor the handler sees. */
export const CHANGING_HTML = ['announce', 'copyButton'] as const satisfies OptionName[]

export function misplacedOptionWarnings(inMiddleware: readonly string[], inHandler: readonly string[]): string[] {
  const missing = {
    createGeoHandler: inMiddleware.filter((name) => !IN_MIDDLEWARE.includes(name) && !inHandler.includes(name)),
    createGeoMiddleware: IN_BOTH.filter((name) => inHandler.includes(name) && !inMiddleware.includes(name)),
  }
  return Object.entries(missing)
    .filter(([, names]) => names.length > 0)
    .map(([piece, names]) => `${names.join(', ')}: to have effect, this must be given to ${piece} too`)
}
