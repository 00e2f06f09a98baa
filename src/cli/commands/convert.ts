import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { BODY_TIMEOUT, Body } from '../../http/body.ts'
import { isHtml } from '../../http/headers.ts'
import { webUrl } from '../../http/url.ts'
import { decodeHtml } from '../../markdown/decode.ts'
import { htmlToMarkdown } from '../../markdown/index.ts'
import { convertPage, type Removal } from '../../markdown/page.ts'
import { assertSelectors } from '../../markdown/selectors.ts'
import { printable, printError } from '../../node/terminal.ts'
import { ACCEPT_HTML } from '../../serve/negotiate/page-request.ts'
import { isShell } from '../../site/page/shell.ts'
import { UnusableContent } from '../../site/sources/source.ts'
import type { Command, Flag } from '../command.ts'
import { CONTENT_FLAGS } from '../site-flags.ts'

const FLAGS = {
  url: { value: 'url', help: "the page's address, which makes its links absolute" },
  ...CONTENT_FLAGS,
  render: { help: 'open the page in an installed Chromium if it is an empty shell' },
  'front-matter': { help: 'open with the title, description and canonical URL as YAML' },
  explain: { help: 'list what is left out, and by which rule, in place of the Markdown' },
} as const satisfies Record<string, Flag>

const LIMITS = { maxBytes: 256 * 2 ** 20, timeout: BODY_TIMEOUT }
const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder; "agentlane build" converts a whole one',
  EACCES: 'permission denied',
}

interface Input {
  readonly bytes: Uint8Array
  readonly contentType?: string | null
  readonly url?: string
}

async function download(url: string): Promise<Input> {
  if (!webUrl(url)) throw new Error('not a valid URL')
  // Markdown is declined by name, so that a server which recognises agents still sends its HTML.
  const headers = { accept: `${ACCEPT_HTML},text/markdown;q=0`, 'user-agent': 'agentlane' }
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(2 * LIMITS.timeout) }).catch(
    (error: Error) => {
      const cause = (error.cause ?? error) as NodeJS.ErrnoException
      throw new Error(`cannot be reached (${typeof cause.code === 'string' ? cause.code : cause.message})`)
    },
  )
  const contentType = response.headers.get('content-type')
  const body = new Body(response)
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`)
    if (contentType && !isHtml(contentType)) throw new Error(`this is ${contentType}, not HTML`)
    return { bytes: await body.read(LIMITS), contentType, url: response.url }
  } finally {
    body.close()
  }
}

async function read(source: string): Promise<Input> {
  try {
    if (source === '-') return { bytes: await buffer(process.stdin) }
    return /^https?:\/\//i.test(source) ? await download(source) : { bytes: await readFile(source) }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    throw new Error(`${source}: ${FILE_ERRORS[code] ?? message}`)
  }
}

/** Lists the parts that were left out, grouped by the rule that removed them. */
function explanation(removals: readonly Removal[]): string {
  const byRule = new Map<string, string>()
  for (const { rule, reason, element, excerpt, characters } of removals) {
    const size = characters > excerpt.length ? ` (${characters} characters)` : ''
    byRule.set(rule, `${byRule.get(rule) ?? `${rule}: ${reason}\n`}  ${printable(`${element}  ${excerpt}`)}${size}\n`)
  }
  return [...byRule.values()].join('\n') || 'Nothing is left out.\n'
}

export const command: Command<typeof FLAGS> = {
  summary: 'Print a page as Markdown.',
  argument: 'file, URL or -',
  flags: FLAGS,
  examples: [
    'agentlane convert page.html',
    'agentlane convert https://docs.example.com/install --front-matter',
    "cat page.html | agentlane convert - --select article --remove '.ad'",
    'agentlane convert page.html --explain',
  ],

  async run(source, { url, select, remove, comments, explain, render, 'front-matter': frontMatter }) {
    if (url !== undefined && !webUrl(url)) throw new Error(`--url: "${url}" is not an http or https URL`)
    if (explain && frontMatter) throw new Error('--explain prints no Markdown: leave out --front-matter')
    if (select) assertSelectors('--select', select)
    if (remove) assertSelectors('--remove', remove)
    const input = await read(source)
    let html = decodeHtml(input.bytes, input.contentType)
    // Text has next to no control characters; an image, archive or PDF has many.
    if ((html.slice(0, 4096).match(/[^\P{Cc}\s\u0080-\u009f]/gu)?.length ?? 0) > 64) {
      throw new Error(`${source}: this is a binary file, not HTML`)
    }
    const options = { url: url ?? input.url, select, remove, comments }
    if (render) {
      const { drawIfShell } = await import('../../node/render/one-page.ts')
      const file = source === '-' || input.url ? undefined : source
      html = await drawIfShell(html, { file, url: input.url ?? url }, printError).catch((error: unknown) => {
        throw error instanceof UnusableContent ? new Error(`${source}: ${error.message}`) : error
      })
    } else if (isShell(html))
      printError(new Error(`${source} is an empty shell that scripts draw; --render opens it in a browser`))
    if (explain) {
      process.stdout.write(explanation(convertPage(html, { ...options, explain }).removals ?? []))
      return 0
    }
    const markdown = htmlToMarkdown(html, { ...options, frontMatter }).replace(/([^\n])$/, '$1\n')
    process.stdout.write(process.stdout.isTTY ? markdown.replace(/[^\n\t]+/g, printable) : markdown)
    return 0
  },
}
