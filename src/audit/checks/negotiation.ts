import { BROWSER, mayRefuseImitation } from '../clients.ts'
import { type ClientReply, markdownVisits, type VisitedPage } from '../page.ts'
import { hasMarkdownBody, listIn, MARKDOWN_TYPE, type Reply, wrongLabelOf } from '../reply.ts'
import type { Finding, RuleCode } from '../rules.ts'

type NegotiationFault = readonly [code: RuleCode, got: string] | undefined

function describeNonMarkdown({ format, type, headers }: Reply): string {
  if (format !== 'html') return type || 'a body of no type'
  if (!type.includes('html')) return `HTML labelled as ${type || 'nothing'}`
  return Number(headers.age) > 0 ? 'HTML, from a cache' : 'HTML'
}

function judgeVisit({ client, reply }: ClientReply): NegotiationFault {
  const { problem, status, type } = reply
  if (problem) {
    if (reply.inconclusive) return ['not-checked', problem]
    const refused = mayRefuseImitation(client, status)
    return refused ? ['not-checked', `${problem}, perhaps as an impostor`] : ['request-failed', problem]
  }
  if (!client.identifiedBy) {
    return hasMarkdownBody(reply)
      ? [client === BROWSER ? 'markdown-to-people' : 'markdown-to-search', 'Markdown']
      : undefined
  }
  if (!hasMarkdownBody(reply)) {
    return [client.identifiedBy.includes('Accept') ? 'no-markdown' : 'html-to-agent', describeNonMarkdown(reply)]
  }
  const wrong = client.refusesMarkdownType && MARKDOWN_TYPE.test(type) ? type : wrongLabelOf(reply)
  return wrong ? ['wrong-type', wrong] : undefined
}

/** True if the page links to its Markdown and does not claim to negotiate. A plain file host can do no more. */
function offersOnlyLink(page: VisitedPage): boolean {
  const { html, alternate } = page
  if (!html || !alternate || !hasMarkdownBody(alternate) || markdownVisits(page).length > 0) return false
  return !listIn(html.reply.headers, 'vary').includes('accept')
}

/** Whether each client got the form of the page that is meant for it. */
export function checkNegotiation(page: VisitedPage): Finding[] {
  const { url, visits, afterAgent, alternate } = page
  const alike = new Map<string, { code: RuleCode; got: string; names: string[] }>()
  for (const visit of visits) {
    const [code, got = ''] = judgeVisit(visit) ?? []
    const names = alike.get(`${code} ${got}`)?.names ?? []
    if (code) alike.set(`${code} ${got}`, { code, got, names: [...names, visit.client.name] })
  }
  const list = new Intl.ListFormat('en-GB')
  const findings = [...alike.values()].map(({ code, got, names }) => ({
    code,
    url,
    detail: `${list.format(names)} got ${got}`,
  }))
  if (hasMarkdownBody(afterAgent) && !findings.some(({ code }) => code === 'markdown-to-people')) {
    findings.push({ code: 'markdown-to-people', url, detail: "Browser got an agent's Markdown from a cache" })
  }
  if (alternate && !hasMarkdownBody(alternate) && !alternate.inconclusive) {
    const detail = `${alternate.url.pathname} gives ${alternate.problem ?? describeNonMarkdown(alternate)}`
    findings.push({ code: 'broken-alternate', url, detail })
  }
  const wrongLabel = alternate && hasMarkdownBody(alternate) && wrongLabelOf(alternate)
  if (wrongLabel)
    findings.push({ code: 'wrong-type', url, detail: `${alternate.url.pathname} is sent as ${wrongLabel}` })
  // If even an agent that asks gets no Markdown, `html-to-agent` would only repeat `no-markdown`.
  const none = findings.some(({ code }) => code === 'no-markdown')
  return findings
    .filter(({ code }) => !(none && code === 'html-to-agent'))
    .map((each) => (each.code === 'no-markdown' && offersOnlyLink(page) ? { ...each, code: 'markdown-by-link' } : each))
}
