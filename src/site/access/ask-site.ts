// Asks the site for one indexed page, and compares what it gives with what the index holds.
import { LRUCache } from 'lru-cache'
import { digest } from '../../http/digest.ts'
import { webUrl } from '../../http/url.ts'
import { readHtml } from '../indexer/examine-page.ts'
import type { IndexPlan } from '../indexer/plan.ts'
import { decodeJson, encodeJson, type PageText } from '../page/page-text.ts'
import { pageIdentity, splitQuery } from '../paths.ts'
import { saysNoindex } from '../robots/directives.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import { type HtmlAnswer, type SiteSource, UnusableContent } from '../sources/source.ts'
import type { PageHeading } from '../store/contents.ts'

/** A page as the index has it. One whose text is withheld has only its title. */
export type IndexedPage = PageHeading & { readonly text?: PageText }

/** The version of a page that the site gave. */
export interface GivenPage {
  readonly title?: string
  readonly description?: string
  readonly text: PageText
  /** The digest of its Markdown. */
  readonly digest: string
}

/** `changed` is another text of the same page, and `other` is another page at its path, such as a sign-in form. */
export type Verdict =
  | { readonly kind: 'same' | 'refused' }
  | { readonly kind: 'changed'; readonly given: GivenPage }
  | { readonly kind: 'other'; readonly digest: string }

export const SAME: Verdict = { kind: 'same' }
export const REFUSED: Verdict = { kind: 'refused' }

export const isGiven = ({ kind }: Verdict): boolean => kind === 'same' || kind === 'changed'

/** The digest of the text that the site gave in place of the indexed one, or '' if it gave none. */
export const otherTextOf = (verdict: Verdict): string =>
  verdict.kind === 'changed' ? verdict.given.digest : verdict.kind === 'other' ? verdict.digest : ''

const MAX_SPELLINGS = 3
const CACHED_CHARACTERS = 8_000_000

/** Caches each file's digest, because a thousand pages may be made from one large file. */
const digests = new WeakMap<Uint8Array, Promise<string>>()

function digestOnce(bytes: Uint8Array): Promise<string> {
  const known = digests.get(bytes) ?? digest(bytes)
  digests.set(bytes, known)
  return known
}

const firstLine = ({ markdown }: PageText): string => markdown.slice(0, markdown.indexOf('\n'))

/** Compares one site's responses with its index. It caches conversions by their content, but never caches a verdict. */
export class PageComparer {
  readonly #plan: IndexPlan
  readonly #versions = new LRUCache<string, GivenPage>({ maxSize: CACHED_CHARACTERS })
  /** True once the site has served at `/a` a page that the index of its folder has as `/a.html`. */
  #dropsExtension = false

  constructor(plan: IndexPlan) {
    this.#plan = plan
  }

  /** Throws when the site gives no definite answer. `authored` gives the asker's own Markdown for a path. */
  async ask(page: IndexedPage, source: SiteSource, authored = this.#plan.authored): Promise<Verdict> {
    try {
      if (page.madeFrom) {
        const file = await source.file(page.madeFrom.path)
        if (file.kind === 'text' && file.bytes && (await digestOnce(file.bytes)) === page.madeFrom.digest) return SAME
        // A site that is built from Markdown has a page in place of the file.
        if (!/\.mdx?$/i.test(page.madeFrom.path)) return REFUSED
      }
      const answer = await this.#htmlOf(page.path, source)
      if (!answer || saysNoindex(answer.robotsTag)) return REFUSED
      const [htmlDigest, markdown] = [await digest(answer.html), await authored?.(splitQuery(page.path).path)]
      if (htmlDigest === page.htmlDigest && markdown === undefined) return SAME
      const given = await this.#versionOf(page.path, answer, htmlDigest, markdown)
      if (!given) return REFUSED
      if (given.text.markdown === page.text?.markdown) return SAME
      const isSamePage =
        given.title?.includes(page.title.replace(/…$/, '')) ||
        (page.text && firstLine(page.text) === firstLine(given.text))
      return isSamePage ? { kind: 'changed', given } : { kind: 'other', digest: given.digest }
    } catch (error) {
      if (error instanceof UnusableContent) return REFUSED
      throw error
    }
  }

  /** The page's HTML under whichever spelling of its path the site serves. */
  async #htmlOf(indexed: string, source: SiteSource): Promise<HtmlAnswer | undefined> {
    const bare = indexed.replace(/(?:(?<=\/)index)?\.html$/, '')
    const spellings = this.#dropsExtension ? [bare, indexed] : [indexed, bare]
    const tried = new Set<string>()
    for (let path = spellings[0]; path !== undefined && !tried.has(path) && tried.size < MAX_SPELLINGS; ) {
      tried.add(path)
      const answer = await source.page(path)
      if (answer.kind === 'html') {
        if (bare !== indexed) this.#dropsExtension = path === bare
        return answer
      }
      const target = answer.kind === 'moved' ? webUrl(answer.location) : undefined
      const moved = target && new SiteRoots(this.#plan.roots).pathOf(target)
      if (moved && pageIdentity(moved + target.search) === pageIdentity(indexed)) path = moved + target.search
      else path = answer.kind === 'none' && !answer.wantsLogin ? spellings.find((each) => !tried.has(each)) : undefined
    }
    return undefined
  }

  async #versionOf(
    path: string,
    answer: HtmlAnswer,
    htmlDigest: string,
    authored?: string,
  ): Promise<GivenPage | undefined> {
    const key = await digest(encodeJson([path, htmlDigest, answer.contentType, authored]))
    const known = this.#versions.get(key)
    if (known) return known
    const read = await readHtml(this.#plan, answer, { path, authored })
    if (!read.text || read.forward || saysNoindex(read.robotsTag)) return undefined
    const text = decodeJson<PageText>(read.text)
    const { title, description } = read.summary
    const given = { title, description, text, digest: await digest(encodeJson(text.markdown)) }
    this.#versions.set(key, given, { size: 1000 + text.markdown.length })
    return given
  }
}
