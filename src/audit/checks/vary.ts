import { markdownVisits, type VisitedPage } from '../page.ts'
import { listIn, type Reply } from '../reply.ts'
import type { Finding } from '../rules.ts'

/** Which caches may store a response. A temporary redirect is stored only if it says so (RFC 9110, section 15.1). */
function cacheableBy({ status, headers }: Reply['first']): 'nobody' | 'browser' | 'anyone' {
  const policy = listIn(headers, 'cache-control')
  const statesLifetime = headers.expires || policy.some((each) => /^(public$|(max-age|s-maxage)=0*[1-9])/.test(each))
  if (policy.includes('no-store') || ([302, 303, 307].includes(status) && !statesLifetime)) return 'nobody'
  return policy.includes('private') ? 'browser' : 'anyone'
}

function variesOn({ headers }: Reply['first'], names: readonly string[]): boolean {
  const vary = listIn(headers, 'vary')
  return vary.includes('*') || names.some((name) => vary.includes(name.toLowerCase()))
}

/** Whether caches are told that a page has two forms. A page with one form needs no Vary. */
export function checkVary(page: VisitedPage): Finding[] {
  const markdown = markdownVisits(page)
  if (!page.html || markdown.length === 0) return []
  const lacking = new Set<string>()
  for (const { client, reply } of markdown) {
    const { identifiedBy = [] } = client
    const cache = cacheableBy(reply.first)
    // A browser's cache sees only one User-Agent, but a "copy as Markdown" button sends a second Accept value.
    const atRisk = cache === 'anyone' || (cache === 'browser' && identifiedBy.includes('Accept'))
    if (atRisk && !variesOn(reply.first, identifiedBy)) lacking.add(`the Markdown does not vary on ${identifiedBy[0]}`)
  }
  // HTML need not vary on User-Agent: that would defeat caching, and an agent that gets HTML only spends more tokens.
  // If the browser was redirected to the page, the first response belongs to another URL and is not checked.
  const { reply } = page.html
  const first = reply.asked.href === page.url.href ? reply.first : reply
  const byAccept = markdown.some(({ client }) => client.identifiedBy?.includes('User-Agent') === false)
  if (byAccept && cacheableBy(first) === 'anyone' && !variesOn(first, ['Accept']))
    lacking.add('the HTML does not vary on Accept')
  return lacking.size > 0 ? [{ code: 'missing-vary', url: page.url, detail: [...lacking].join('; ') }] : []
}
