import { decodeHTMLStrict } from 'entities/decode'
import { webUrl } from '../http/url.ts'
import { BROWSER, CLAUDE_CODE } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import { hasMarkdownBody, isGone, type Reply } from './reply.ts'
import { siteFoldersOf } from './sitemap.ts'

const MAX_SECTION_INDEXES = 50
const MAX_LINKS = 100_000
const MAX_LINE_LENGTH = 3000

export interface IndexFile {
  readonly reply: Reply
  readonly links: readonly URL[]
}

/** A site's index files as an agent finds them. */
export interface ServedIndex {
  /** The reply to /llms.txt. */
  readonly root: Reply
  /** Each llms.txt above the first page, the section indexes that they link to, and each sitemap.md. */
  readonly files: readonly IndexFile[]
  /** If the files are only a part of the index, the reason. */
  readonly partial?: string
}

const CODE = /^```[\s\S]*?(?:^```|$(?![\s\S]))|(?<!\\)`[^`\n]*`/gm
const INLINE_LINK = /(?<!\\)\]\( ?(?:<([^<>\n]{1,2000})>|((?:\\.|[^\s()\\]|\([^\s()]{0,200}\)){1,2000}))/
const BARE_URL = /https?:\/\/[^\s<>()[\]"]*[^\s<>()[\]".,:;!?]/

/**
 * Returns the first link on each line of an index. Later links belong to the description, and links in code are
 * examples.
 */
export function linksIn(markdown: string, base: URL): URL[] {
  return markdown
    .replace(CODE, '')
    .split('\n')
    .flatMap((whole) => {
      const line = whole.slice(0, MAX_LINE_LENGTH)
      const [, bracketed, plain] = INLINE_LINK.exec(line) ?? []
      const reference =
        (bracketed ?? plain)?.replace(/\\(\W)/g, '$1') ?? (line.startsWith('>') ? undefined : BARE_URL.exec(line)?.[0])
      return (reference && webUrl(decodeHTMLStrict(reference), base.href)) || []
    })
}

export const isLlmsTxt = ({ pathname }: URL): boolean =>
  /\/llms[^/]*\.txt$/.test(pathname) && !/-(full|ctx|small)/.test(pathname)

/** Fetches the index files. Section indexes are requested from the audited origin, whichever host the links name. */
export async function readIndex(fetcher: Fetcher, start: URL): Promise<ServedIndex> {
  const folders = siteFoldersOf(start)
  const usual = folders.flatMap((folder) => [`${folder}llms.txt`, `${folder}sitemap.md`])
  const paths = new Set(usual)
  const replies: Reply[] = []
  const files: IndexFile[] = []
  let partial: string | undefined
  for (const pathname of paths) {
    if (replies.length === usual.length + MAX_SECTION_INDEXES) {
      partial = `it has more than ${MAX_SECTION_INDEXES} section indexes`
      break
    }
    if (files.reduce((sum, { links }) => sum + links.length, 0) > MAX_LINKS) {
      partial = 'it is too long to read whole'
      break
    }
    const reply = await fetcher.get(fetcher.local({ pathname }), CLAUDE_CODE)
    replies.push(reply)
    const isGuess = usual.includes(pathname)
    if (reply.inconclusive || (reply.problem && !isGuess && !isGone(reply)))
      partial = `${pathname} gave ${reply.problem}`
    if (!hasMarkdownBody(reply)) continue
    // An agent may also get Markdown from a fallback route or a redirect. If a browser gets HTML, it is no index file.
    if (isGuess && (await fetcher.get(reply.url, BROWSER)).format === 'html') continue
    const links = linksIn(reply.text, reply.url)
    files.push({ reply, links })
    for (const link of links.filter(isLlmsTxt)) paths.add(link.pathname)
    if (/\bindex is cut\b/.test(reply.text.slice(0, 2000))) partial = 'it says that it is cut'
  }
  return { root: replies[0] as Reply, files, partial }
}
