// From a path to its finding, with no more work than what changed needs.
import { digest } from '../../http/digest.ts'
import { messageOf } from '../../http/failure.ts'
import { webUrl } from '../../http/url.ts'
import type { PageReading } from '../page/index-reading.ts'
import { encodeJson, UNKNOWN_ORIGIN } from '../page/page-text.ts'
import { tidied } from '../page/read.ts'
import { splitQuery } from '../paths.ts'
import { noindexFor, saysNofollow } from '../robots/directives.ts'
import { SiteRoots } from '../sources/site-roots.ts'
import { type HtmlAnswer, type MarkdownAnswer, type SiteSource, UnusableContent } from '../sources/source.ts'
import type { IndexPlan } from './plan.ts'
import type { Finding } from './survey.ts'

export interface PageQuestion {
  readonly path: string
  readonly collectLinks: boolean
  readonly collectNavigation: boolean
  readonly known?: Finding
}

export interface Examined {
  /** Its `links` are all that the page has, unless it is the known one. */
  readonly finding: Finding
  /** The menus of a page that was converted, as JSON. */
  readonly navigation?: string
}

export async function examinePage(plan: IndexPlan, source: SiteSource, question: PageQuestion): Promise<Examined> {
  const { path, collectLinks, collectNavigation } = question
  const known = collectLinks && !question.known?.links ? undefined : question.known
  const answer = await source.page(path, known?.validators)
  if (answer.kind === 'none') return { finding: {} }
  if (answer.kind === 'moved') {
    const url = webUrl(answer.location)
    return { finding: { movedTo: url && new SiteRoots(plan.roots).pathOf(url) } }
  }
  if (answer.kind === 'read') return examined(plan, question, answer.reading)
  if (answer.kind === 'markdown') return examineDocument(plan, { ...question, known }, answer)

  const authored = await plan.authored?.(splitQuery(path).path)
  const authoredDigest = authored === undefined ? undefined : await digest(encodeJson(authored))
  const same = known?.authoredDigest === authoredDigest ? known : undefined
  if (answer.kind === 'unchanged')
    return same ? { finding: same } : examinePage(plan, source, { ...question, known: undefined })

  const { html, contentType, robotsTag, madeFrom } = answer
  // A 304 need not repeat X-Robots-Tag, so it could never tell that an opt-out has been lifted.
  const validators = noindexFor(robotsTag).length === 0 ? answer.validators : undefined
  const contentDigest = await digest(
    encodeJson([await digest(html), contentType, robotsTag, ...(madeFrom ? [madeFrom] : [])]),
  )
  if (same?.digest === contentDigest) return { finding: { ...same, validators } }

  const { roots, rootPath, conversion, converts, workers } = plan
  const withoutText = authored === undefined && !converts
  const job = { path, roots, rootPath, html, contentType, authored, collectLinks, collectNavigation, withoutText }
  const tidy = await tidied(authored, UNKNOWN_ORIGIN + rootPath + path)
  const reading = await workers.read({ ...conversion, ...job, authored: tidy }).catch((cause: unknown) => {
    throw new UnusableContent(messageOf(cause), { cause })
  })
  const { finding, navigation } = await examined(plan, question, reading, answer)
  // Such a page's standing changes with the date alone.
  if (/unavailable_after/i.test(`${robotsTag} ${reading.robotsTag}`)) return { finding, navigation }
  return { finding: { validators, digest: contentDigest, authoredDigest, ...finding }, navigation }
}

async function examineDocument(plan: IndexPlan, question: PageQuestion, answer: MarkdownAnswer): Promise<Examined> {
  const { path, known } = question
  const { roots, rootPath, workers } = plan
  const { markdown, navigation, madeFrom } = answer
  const contentDigest = await digest(encodeJson(answer))
  if (known?.digest === contentDigest) return { finding: known }
  const reading = await workers.read({ path, roots, rootPath, document: { markdown, navigation } })
  const result = await examined(plan, question, { ...reading, summary: { ...reading.summary, madeFrom } })
  return { ...result, finding: { digest: contentDigest, ...result.finding } }
}

async function examined(
  { keep, isUnlisted }: IndexPlan,
  { path, collectLinks }: PageQuestion,
  { summary, text, navigation, forward, links }: PageReading,
  answer?: HtmlAnswer,
): Promise<Examined> {
  const found = {
    movedTo: forward?.path,
    links: collectLinks ? (saysNofollow(answer?.robotsTag) ? [] : links) : undefined,
  }
  const bots = [...(summary.noindexFor ?? []), ...noindexFor(answer?.robotsTag)]
  if (forward || bots.includes('*') || bots.includes('agentlane') || isUnlisted(splitQuery(path).path))
    return { finding: found }
  // What is kept for each page starts with a field of its own: an object that starts with a spread and then gains
  // fields takes V8 some 300 bytes more.
  const page = {
    navigation: navigation && (await digest(encodeJson(navigation))),
    ...summary,
    ...(answer?.madeFrom && { madeFrom: answer.madeFrom }),
    modified: summary.modified ?? answer?.validators?.lastModified?.slice(0, 40),
    noindexFor: bots.length > 0 ? bots : undefined,
    ...(text ? { text: keep(text) } : { isHtmlOnly: true as const }),
  }
  return { finding: { page, ...found }, navigation }
}
