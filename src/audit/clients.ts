/** A program that the audit imitates. */
export interface AuditClient {
  readonly id: 'browser' | 'googlebot' | 'claudeCode' | 'cursor' | 'chatgpt'
  readonly name: string
  /** What the real client sends, besides Host and Connection. */
  readonly headers: Readonly<Record<string, string>>
  /** For an agent, the request headers by which a server can tell it from a browser. */
  readonly identifiedBy?: readonly ('Accept' | 'User-Agent')[]
  /** Its operator publishes its IP addresses, so a site may rightly refuse the audit's imitation of it. */
  readonly verifiable?: true
  /** It reports an error for the type text/markdown, and reads the same text as text/plain. */
  readonly refusesMarkdownType?: true
}

const CHROME =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/143.0.0.0 Safari/537.36'
const ANY_PAGE = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8'
const COMPRESSED = { 'Accept-Encoding': 'gzip, deflate, br' }

export const BROWSER: AuditClient = {
  id: 'browser',
  name: 'Browser',
  headers: {
    'User-Agent': CHROME,
    Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8',
    'Accept-Language': 'en-US,en;q=0.9',
    ...COMPRESSED,
    'Sec-Fetch-Site': 'none',
    'Sec-Fetch-Mode': 'navigate',
    'Sec-Fetch-User': '?1',
    'Sec-Fetch-Dest': 'document',
    'Upgrade-Insecure-Requests': '1',
  },
}

const GOOGLEBOT: AuditClient = {
  id: 'googlebot',
  name: 'Googlebot',
  headers: {
    'User-Agent': 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
    Accept: ANY_PAGE,
    ...COMPRESSED,
  },
  verifiable: true,
}

export const CLAUDE_CODE: AuditClient = {
  id: 'claudeCode',
  name: 'Claude Code',
  headers: {
    'User-Agent': 'Claude-User (claude-code/2.1.86; +https://support.anthropic.com/)',
    Accept: 'text/markdown, text/html, */*',
    ...COMPRESSED,
  },
  identifiedBy: ['Accept', 'User-Agent'],
}

const CURSOR: AuditClient = {
  id: 'cursor',
  name: 'Cursor',
  headers: {
    'User-Agent': CHROME,
    Accept: 'text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.8,application/xml;q=0.7,*/*;q=0.5',
    ...COMPRESSED,
  },
  identifiedBy: ['Accept'],
}

const CHATGPT: AuditClient = {
  id: 'chatgpt',
  name: 'ChatGPT',
  headers: {
    'User-Agent':
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; ChatGPT-User/1.0; +https://openai.com/bot',
    Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8',
    ...COMPRESSED,
  },
  identifiedBy: ['User-Agent'],
  verifiable: true,
  refusesMarkdownType: true,
}

/** A client's headers, marked so that the site's logs can tell the audit from real visits. */
export function markedHeaders({ headers }: AuditClient): Record<string, string> {
  return { ...headers, 'User-Agent': `${headers['User-Agent']} agentlane-audit`, 'X-Agentlane-Audit': '1' }
}

/** Whether a status may be a firewall's answer to our imitation, which the real client would not get. */
export function mayRefuseImitation({ verifiable }: AuditClient, status: number): boolean {
  return verifiable === true && (status === 401 || status === 403)
}

/** The clients in the order in which they visit a page, which is also the order of the report's columns. */
export const CLIENTS: readonly AuditClient[] = [BROWSER, GOOGLEBOT, CLAUDE_CODE, CURSOR, CHATGPT]
