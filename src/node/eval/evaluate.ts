// Asks a site its owner's questions, and finds where each answer ranks.
import { plainText } from '../../search/outline.ts'
import { CUT_REASONS } from '../../site/formats/index-parts.ts'
import { pageIdentity, parseTarget, pathAndQuery } from '../../site/paths.ts'
import type { Found, SearchResult } from '../../site/search-answer.ts'
import { DEFAULT_RESULTS } from '../../site/search-query.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Question } from './questions.ts'

export interface Trial {
  readonly question: Question
  readonly found: Found
  /** The position of the first right result, from 0, or -1 if none of the top five is right. */
  readonly rank: number
}

/** Each question, with the identities of the pages that answer it. */
export type Answers = ReadonlyMap<Question, readonly string[]>

const MAX_NAMED = 5

export async function evaluate(view: IndexView, answers: Answers, { byWords = false } = {}): Promise<Trial[]> {
  const trials: Trial[] = []
  for (const [question, pages] of answers) {
    const found = await view.search({ words: question.query, limit: DEFAULT_RESULTS }, { byWords })
    const isRight = ({ path, text }: SearchResult): boolean =>
      pages.includes(pageIdentity(path)) && hasText(text, question.text)
    trials.push({ question, found, rank: found.passages.findIndex(isRight) })
  }
  return trials
}

/**
 * Throws if a question names a page that the site lacks, since that is an error in the file and not a failed search.
 * `rootPath` is the path of the site's root, with which the questions' pages may begin.
 */
export async function findAnswers(view: IndexView, rootPath: string, questions: readonly Question[]): Promise<Answers> {
  const known = new Set((await view.index()).entries.map(({ path }) => pageIdentity(path)))
  const lacking: string[] = []
  const answers = new Map<Question, string[]>()
  for (const question of questions) {
    const pages = question.pages.flatMap((page) => {
      const identity = identitiesOf(page, rootPath).find((each) => known.has(each))
      if (identity === undefined) lacking.push(`${page} (line ${question.line})`)
      return identity ?? []
    })
    answers.set(question, pages)
  }
  if (lacking.length === 0) return answers
  const more = lacking.length > MAX_NAMED ? ` and ${lacking.length - MAX_NAMED} more` : ''
  const advice = view.cut
    ? `its index lacks pages: ${CUT_REASONS[view.cut]}`
    : 'correct the questions, or restore the page'
  throw new Error(`the site has no page ${lacking.slice(0, MAX_NAMED).join(', ')}${more}; ${advice}`)
}

/** A page may be given as a path from the site's root or from the host's, or as the URL of a search result. */
function identitiesOf(page: string, rootPath: string): string[] {
  const url = parseTarget(page.replace(/^https?:\/\/[^/]*/i, '').replace(/^\/*/, '/'))
  const target = pathAndQuery(url).replace(/[?&]section=[^&]*$/, '')
  const identity = pageIdentity(target)
  const root = pageIdentity(rootPath)
  return root && `${identity}/`.startsWith(`${root}/`) ? [identity.slice(root.length), identity] : [identity]
}

/** Letter case, line breaks and Markdown's marks do not count, so the text can be copied from the page. */
function hasText(passage: string, wanted = ''): boolean {
  const normal = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim().toLowerCase()
  return [passage, plainText(passage)].some((text) => normal(text).includes(normal(wanted)))
}
