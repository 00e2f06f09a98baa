import { type Entry, link, listItem } from './entry.ts'

/** Any text as a code span that holds no Markdown, no HTML and no words to follow. */
export function inert(text: string): string {
  const encoder = new TextEncoder()
  const encoded = text
    .slice(0, 200)
    .replace(/[^\p{L}\p{N}/._~%?=&+@,:;-]/gu, (char) =>
      Array.from(encoder.encode(char), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(''),
    )
  return `\`${encoded || ' '}${text.length > 200 ? '…' : ''}\``
}

/** The body of a 404. `root` is the site's public URL, or '' for links from the root of whichever host serves it. */
export function notFoundMarkdown(path: string, root: string, nearest: readonly Entry[], hasMdUrls = true): string {
  return [
    '# Page not found',
    `There is no page at ${inert(path)}.`,
    ...(nearest.length > 0 ? ['## Nearest pages', nearest.map((entry) => listItem(entry, root)).join('\n')] : []),
    '## Where to look',
    `- ${link('/sitemap.md', `${root}/sitemap.md`)}: every page, as a tree\n- ${link('/llms.txt', `${root}/llms.txt`)}: the site's index`,
    `To get a page as Markdown, ${hasMdUrls ? 'add `.md` to its URL or ' : ''}send \`Accept: text/markdown\`.\n`,
  ].join('\n\n')
}

/**
 * The Markdown of a 404 that tells an agent where to look next.
 *
 * @example
 * new Response(generateAgentNotFoundResponse('/guide/instal'), { status: 404, headers })
 */
export function generateAgentNotFoundResponse(path: string): string {
  return notFoundMarkdown(String(path), '', [])
}
