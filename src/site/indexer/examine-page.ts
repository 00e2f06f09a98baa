// Requests a page and makes its record. A page that has not changed is not converted again.
import { digest as webDigest } from '../../http/digest.ts'
import { messageOf } from '../../http/failure.ts'
import { webUrl } from '../../http/url.ts'
import type { ExtractedPage, ExtractionJob } from '../page/extract.ts'
import { encodeJson, UNKNOWN_ORIGIN } from '../page/page-text.ts'
import { tidied } from '../page/read.ts'
import { splitQuery } from '../paths.ts'
import { noindexFor, saysNofollow } from '../robots/directives.ts'
import { isSignInPage } from '../sources/login.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import {
  type HtmlAnswer,
  type MarkdownAnswer,
  type PageDigests,
  type SiteSource,
  UnusableContent,
} from '../sources/source.ts'
import type { PathRecord } from './crawl-result.ts'
import type { IndexPlan } from './plan.ts'
import type { IndexWorkers } from './workers.ts'

export interface PageQuestion {
  readonly path: string
  readonly collectLinks: boolean
  readonly collectNavigation: boolean
  /** The path's earlier record, if it may be reused for an unchanged page. */
  readonly known?: PathRecord
}

export interface Examined {
  readonly record: PathRecord
  /** The menus of a page that was converted, as JSON. */
  readonly navigation?: string
}

export async function examinePage(plan: IndexPlan, source: SiteSource, question: PageQuestion): Promise<Examined> {
  const { path, collectLinks, collectNavigation, known } = question
  const answer = await source.page(path, known?.validators)
  if (answer.kind === 'none') return { record: { wantsLogin: answer.wantsLogin } }
  if (answer.kind === 'moved') {
    const url = webUrl(answer.location)
    return { record: { movedTo: url && new SiteRoots(plan.roots).pathOf(url), wantsLogin: answer.wantsLogin } }
  }
  if (answer.kind === 'read') {
    const { htmlDigest, ...digests } = answer.digests ?? {}
    const result = await examined(plan, question, answer.extracted, undefined, htmlDigest)
    return { ...result, record: { ...digests, ...result.record } }
  }
  if (answer.kind === 'markdown') return examineDocument(plan, question, answer)

  const authored =
    (await plan.authored?.(splitQuery(path).path)) ?? (answer.kind === 'html' ? answer.authored : undefined)
  const authoredDigest = await digestOfAuthored(authored, plan.workers.digest)
  const same = known?.authoredDigest === authoredDigest ? known : undefined
  if (answer.kind === 'unchanged')
    return same ? { record: same } : examinePage(plan, source, { ...question, known: undefined })

  const { robotsTag } = answer
  // A 304 need not repeat X-Robots-Tag, so it could never tell that an opt-out has been lifted.
  const validators = noindexFor(robotsTag).length === 0 ? answer.validators : undefined
  const { digest: contentDigest, htmlDigest } = await digestsOf(plan.workers, answer)
  if (same?.digest === contentDigest) return { record: { ...same, validators } }

  const withoutText = authored === undefined && !plan.converts
  const extracted = await readHtml(plan, answer, { path, authored, collectLinks, collectNavigation, withoutText })
  const { record, navigation } = await examined(plan, question, extracted, answer, htmlDigest)
  // Such a page expires without changing, so its record gets no digest and it is converted on every crawl.
  if (/unavailable_after/i.test(`${robotsTag} ${extracted.robotsTag}`)) return { record, navigation }
  return { record: { validators, digest: contentDigest, authoredDigest, ...record }, navigation }
}

const digestOfAuthored = async (authored: string | undefined, digest = webDigest): Promise<string | undefined> =>
  authored === undefined ? undefined : digest(encodeJson(authored))

export async function digestsOf(
  { digest = webDigest }: IndexWorkers,
  answer: HtmlAnswer | MarkdownAnswer,
  authored?: string,
): Promise<PageDigests> {
  if (answer.kind === 'markdown') return { digest: await digest(encodeJson(answer)) }
  const { html, contentType, robotsTag, madeFrom } = answer
  const htmlDigest = await digest(html)
  const whole =
    (contentType ?? robotsTag ?? madeFrom) === undefined
      ? htmlDigest
      : await digest(encodeJson([htmlDigest, contentType, robotsTag, madeFrom]))
  return {
    digest: whole,
    authoredDigest: await digestOfAuthored(authored, digest),
    htmlDigest: madeFrom ? undefined : htmlDigest,
  }
}

/** Converts a page for the index. Throws `UnusableContent` if that fails. */
export async function readHtml(
  { roots, rootPath, conversion, workers }: IndexPlan,
  { html, contentType }: HtmlAnswer,
  job: Omit<ExtractionJob, 'roots' | 'rootPath'>,
): Promise<ExtractedPage> {
  const authored = await tidied(job.authored, UNKNOWN_ORIGIN + rootPath + job.path)
  return workers
    .read({ roots, rootPath, html, contentType, ...conversion, ...job, authored })
    .catch((cause: unknown) => {
      throw new UnusableContent(messageOf(cause), { cause })
    })
}

async function examineDocument(plan: IndexPlan, question: PageQuestion, answer: MarkdownAnswer): Promise<Examined> {
  const { path, known } = question
  const { roots, rootPath, workers } = plan
  const { markdown, navigation, madeFrom } = answer
  const { digest: contentDigest } = await digestsOf(workers, answer)
  if (known?.digest === contentDigest) return { record: known }
  const extracted = await workers.read({ path, roots, rootPath, document: { markdown, navigation } })
  const result = await examined(plan, question, { ...extracted, summary: { ...extracted.summary, madeFrom } })
  return { ...result, record: { digest: contentDigest, ...result.record } }
}

async function examined(
  { keep, isUnlisted, workers: { digest = webDigest } }: IndexPlan,
  { path, collectLinks }: PageQuestion,
  { summary, text, navigation, forward, links }: ExtractedPage,
  answer?: HtmlAnswer,
  htmlDigest?: string,
): Promise<Examined> {
  const found = {
    movedTo: forward?.path,
    links: collectLinks ? (saysNofollow(answer?.robotsTag) ? [] : links) : undefined,
  }
  const bots = [...(summary.noindexFor ?? []), ...noindexFor(answer?.robotsTag)]
  if (forward || bots.includes('*') || bots.includes('agentlane') || isUnlisted(splitQuery(path).path))
    return { record: found }
  // This object is kept for each page, so it starts with a plain field. In V8, an object that starts with a spread and
  // then gains fields takes some 300 bytes more.
  const page = {
    navigation: navigation && (await digest(encodeJson(navigation))),
    ...summary,
    ...(answer?.madeFrom ? { madeFrom: answer.madeFrom } : { htmlDigest }),
    ...(answer && text && isSignInPage(answer.html, summary.length) && { isSignIn: true as const }),
    noindexFor: bots.length > 0 ? bots : undefined,
    ...(text ? { text: keep(text) } : { isHtmlOnly: true as const }),
  }
  return { record: { page, ...found }, navigation }
}
