import { DETECTION_HEADERS } from '../../detect/headers.ts'
import { plainError } from '../../http/failure.ts'
import { addVary } from '../../http/headers.ts'
import { mayBePage } from '../../site/paths.ts'
import type { Answer, Exchange } from '../exchange.ts'

/** Refuses an agent that the policy blocks. The request never reaches the application. */
export async function answerBlocked({ decision: { path } }: Exchange): Promise<Answer> {
  const response = plainError(403, "This site's owner does not allow this agent. See /robots.txt.")
  // Other clients request the same URL, and some caches store errors despite `no-store`, so both headers forbid it.
  response.headers.set('cache-control', 'private, no-store')
  response.headers.set('cdn-cache-control', 'no-store')
  addVary(response.headers, DETECTION_HEADERS)
  const isPage = mayBePage(path) || /\.md$|\/llms[\w-]*\.txt$/.test(path)
  return { response, outcome: { isPage, format: 'other', status: 403 } }
}
