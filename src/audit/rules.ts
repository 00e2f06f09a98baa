export interface AuditRule {
  /** A fault fails the audit. A warning is advice, or something that could not be judged from outside. */
  readonly level: 'fault' | 'warning'
  /**
   * The severity, used for sorting. Harm to people or search engines outweighs any other fault on any number of pages.
   */
  readonly weight: number
  /** True if a single finding applies to the whole site. */
  readonly isSiteWide?: true
  /** True if the report prints the site's build command after the fix. */
  readonly isFixedByBuild?: true
  readonly title: string
  readonly fix: string
}

/** All that an audit can report. The codes are what `--json` gives and `--ignore` takes. */
export const AUDIT_RULES = {
  'markdown-to-people': {
    level: 'fault',
    weight: 1e6,
    title: 'Markdown is served to people',
    fix: 'Send Markdown only when Accept names text/markdown or the User-Agent is an AI agent, and mark it "Cache-Control: private" so that no CDN passes it on.',
  },
  'markdown-to-search': {
    level: 'fault',
    weight: 1e4,
    title: 'Markdown is served to search engines',
    fix: 'Give search engines the HTML that people get. Match AI agents by name, never by the word "bot".',
  },
  'empty-shell': {
    level: 'fault',
    weight: 12,
    isFixedByBuild: true,
    title: 'A page is an empty shell, whose content only scripts add',
    fix: 'Render the page on the server, or have agentlane open it in Chromium. For a static site, run this on its output folder after each build.',
  },
  'request-failed': {
    level: 'fault',
    weight: 10,
    title: 'A page that works in a browser fails for another client',
    fix: "Look for this client in the server's error log and in the firewall's bot rules.",
  },
  'no-markdown': {
    level: 'fault',
    weight: 7,
    isFixedByBuild: true,
    title: 'No Markdown for an agent that asks for it',
    fix: 'Answer "Accept: text/markdown" with Markdown at the same URL. In an app, add the agentlane middleware. For a static site, run this on its output folder after each build.',
  },
  'wrong-type': {
    level: 'fault',
    weight: 7,
    title: 'Markdown has a Content-Type that its reader cannot use',
    fix: 'Send Markdown and .md files as "text/markdown; charset=utf-8", without "Content-Disposition: attachment". Send ChatGPT the same text as text/plain, since it refuses text/markdown.',
  },
  'missing-vary': {
    level: 'fault',
    weight: 6,
    title: 'Vary is missing, so a cache can mix up HTML and Markdown',
    fix: 'Send "Vary: Accept" with both forms of the page. Where the User-Agent chose Markdown, add User-Agent or mark it "Cache-Control: private".',
  },
  'content-missing': {
    level: 'fault',
    weight: 8,
    title: 'Content is missing from the Markdown',
    fix: "Make the Markdown from the page as it is now: update a hand-written copy, or widen the converter's selectors.",
  },
  'tabs-missing': {
    level: 'fault',
    weight: 4,
    title: 'Tabs that people can open are missing from the Markdown',
    fix: "Have the site render every tab's panel into the HTML, or serve Markdown made from the page's source, such as a .md file beside the page.",
  },
  'broken-alternate': {
    level: 'fault',
    weight: 5,
    title: 'The link to the Markdown does not lead to Markdown',
    fix: 'Serve Markdown at the URL that rel="alternate" names, or correct the link.',
  },
  'soft-404': {
    level: 'fault',
    weight: 2,
    isSiteWide: true,
    title: 'Soft 404: a page that does not exist is reported as found',
    fix: 'Answer an unknown URL with status 404, not with a fallback page or a redirect. On a static host, add a 404.html and remove the rule that sends every path to index.html.',
  },
  'missing-index': {
    level: 'fault',
    weight: 3,
    isSiteWide: true,
    isFixedByBuild: true,
    title: 'The site has no llms.txt',
    fix: 'Serve /llms.txt, a Markdown list of links to the pages. In an app, add the agentlane middleware. For a static site, run this on its output folder after each build.',
  },
  'stale-index': {
    level: 'fault',
    weight: 2,
    isFixedByBuild: true,
    title: 'The index is stale',
    fix: 'Make the index again with every deployment. In an app, delete the file, and the agentlane middleware keeps one current. For a static site, run this on its output folder after each build.',
  },
  'broken-search': {
    level: 'fault',
    weight: 2,
    isSiteWide: true,
    title: 'Search fails, or leads to a page that is gone',
    fix: "Look for /.well-known/search in the server's error log, and build its index again with every deployment.",
  },
  'markdown-by-link': {
    level: 'warning',
    weight: 5,
    title: 'Agents get Markdown only by following a link',
    fix: 'A host that only serves files can do no more. On Netlify, Vercel, Cloudflare Pages or nginx, add --platform and the host to your build command, as in "--platform netlify". Cloudflare Workers also needs --worker-first.',
  },
  'html-to-agent': {
    level: 'warning',
    weight: 4,
    title: 'An agent that does not ask for Markdown gets HTML',
    fix: 'Recognise AI agents by their User-Agent too, as the agentlane middleware does.',
  },
  'partial-index': {
    level: 'warning',
    weight: 2,
    title: 'The index leaves out a part of the site',
    fix: 'List these pages too, unless agents have no use for them.',
  },
  'no-search': {
    level: 'warning',
    weight: 3,
    isSiteWide: true,
    title: 'Agents cannot search the site',
    fix: 'Answer /.well-known/search?q=<words>. The agentlane middleware does, and so does a build with --platform netlify, vercel or cloudflare. A host that only serves files cannot: keep llms.txt complete there.',
  },
  'long-page': {
    level: 'warning',
    weight: 4,
    title: 'A page is too long for fetch tools, which cut it',
    fix: 'Split it into pages of under 50,000 characters. The agentlane middleware also links to its sections, which agents can fetch one by one.',
  },
  'not-checked': {
    level: 'warning',
    weight: 0,
    title: 'Some checks could not be made',
    fix: 'Check these by hand if they matter.',
  },
} as const satisfies Record<string, AuditRule>

export type RuleCode = keyof typeof AUDIT_RULES

/** One rule broken in one place. */
export interface Finding {
  readonly code: RuleCode
  readonly url: URL
  readonly detail: string
}
