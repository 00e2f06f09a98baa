import { figure } from '../site/text.ts'
import type { Audit } from './audit.ts'
import { type AuditClient, BROWSER, CLAUDE_CODE, CLIENTS } from './clients.ts'
import { htmlDocument } from './html-document.ts'
import { html, type Markup } from './markup.ts'
import type { VisitedPage } from './page.ts'
import type { AuditReport, Issue, PageReport } from './report.ts'
import { auditSummaryOf, cellOf, counted, displayPathOf, saving } from './wording.ts'

const MAX_SOURCE_CHARACTERS = 100_000
/**
 * Frames made with srcdoc inherit this policy, so neither the report nor a preview can run a script or make a request.
 */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'"

function summary(report: AuditReport): Markup {
  const { faults, tokens } = report
  const tile = (value: string, label: string, tone = ''): Markup =>
    html`<li><b class="${tone}">${value}</b>${label}</li>`
  return html`<header>
<p class="eyebrow">agentlane audit</p>
<h1>${report.url}</h1>
<p>${auditSummaryOf(report)}</p>
<ul class="tiles">${[
    tile(figure(faults.length), faults.length === 1 ? 'fault' : 'faults', faults.length > 0 ? 'bad' : 'good'),
    tile(figure(tokens.browser), 'tokens for a browser'),
    tile(figure(tokens.agent), `tokens for ${CLAUDE_CODE.name}`),
    tile(saving(tokens.browser, tokens.agent), 'saved'),
  ]}</ul>
</header>`
}

function issueCard({ code, title, fix, command, places }: Issue, tone: string): Markup {
  return html`<article class="issue ${tone}">
<h3>${title} <code>${code}</code></h3>
<ul>${places.map(({ url, detail }) => html`<li><code>${displayPathOf(url)}</code> ${detail}</li>`)}</ul>
<p><b>Fix:</b> ${fix}</p>
${command && html`<pre>${command}</pre>`}
</article>`
}

const pageLink = ({ url }: PageReport, at: number): Markup => html`<a href="#page-${at + 1}">${displayPathOf(url)}</a>`

function outcomeTable({ pages }: AuditReport): Markup {
  const row = (page: PageReport, at: number): Markup => {
    const cells = CLIENTS.map((client) => {
      const { text, tone } = cellOf(client, page.clients[client.id])
      return html`<td data-client="${client.name}"><span class="pill ${tone}" title="${page.clients[client.id].type}">${text}</span></td>`
    })
    return html`<tr><th scope="row">${pageLink(page, at)}</th>${cells}</tr>`
  }
  return html`<div class="card scroll"><table>
<thead><tr><th scope="col">Page</th>${CLIENTS.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${pages.map(row)}</tbody>
</table></div>`
}

function tokenChart({ pages }: AuditReport): Markup {
  const most = Math.max(1, ...pages.flatMap(({ clients }) => [clients.browser.tokens, clients.claudeCode.tokens]))
  const bar = (series: string, tokens: number, label: string): Markup =>
    html`<div class="bar ${series}"><i style="--share:${(tokens / most).toFixed(4)}"></i>${label}</div>`
  const rows = pages.map((page, at) => {
    const { browser, claudeCode } = page.clients
    const agentLabel =
      claudeCode.got === 'error'
        ? 'failed'
        : `${figure(claudeCode.tokens)} · ${saving(browser.tokens, claudeCode.tokens)} saved`
    return html`<dt>${pageLink(page, at)}</dt><dd>${bar('browser', browser.tokens, figure(browser.tokens))}${bar('agent', claudeCode.tokens, agentLabel)}</dd>`
  })
  return html`<figure class="card chart">
<figcaption><span class="browser"><i></i>Browser</span><span class="agent"><i></i>${CLAUDE_CODE.name}</span></figcaption>
<dl>${rows}</dl>
</figure>`
}

function view(page: PageReport, client: AuditClient, body: Markup): Markup {
  const { type, tokens } = page.clients[client.id]
  return html`<figure><figcaption><b>${client.name}</b> ${type} · ${counted(tokens, 'token')}</figcaption>${body}</figure>`
}

function source({ visits }: VisitedPage, wanted: AuditClient): Markup {
  const { text = '', problem } = visits.find(({ client }) => client === wanted)?.reply ?? {}
  const cut = text.length > MAX_SOURCE_CHARACTERS && `\n\n[The first ${figure(MAX_SOURCE_CHARACTERS)} characters.]`
  return html`<pre tabindex="0">${problem ? `[It got ${problem}.]` : text.slice(0, MAX_SOURCE_CHARACTERS)}${cut}</pre>`
}

function sideBySide({ report, pages }: Audit, previews: readonly (string | undefined)[]): Markup[] {
  return report.pages.map((page, at) => {
    const visited = pages[at] as VisitedPage
    const path = displayPathOf(page.url)
    const faults = report.faults.filter(({ places }) => places.some(({ url }) => url === page.url))
    const frame =
      previews[at] && html`<iframe sandbox loading="lazy" title="${path}" srcdoc="${previews[at]}"></iframe>`
    return html`<details class="card" id="page-${at + 1}" open>
<summary><b>${path}</b> ${page.title}${faults.map(({ code }) => html` <span class="pill bad">${code}</span>`)}</summary>
<div class="views">
${view(page, BROWSER, frame || source(visited, BROWSER))}
${view(page, CLAUDE_CODE, source(visited, CLAUDE_CODE))}
</div>
</details>`
  })
}

/** Renders the report as one self-contained HTML file. `previews` holds each page as a browser shows it. */
export function htmlAuditReport(audit: Audit, previews: readonly (string | undefined)[]): string {
  const { report } = audit
  const sections: [string, Markup[]][] = [
    ['Faults', report.faults.map((issue) => issueCard(issue, 'bad'))],
    ['Warnings', report.warnings.map((issue) => issueCard(issue, 'fair'))],
    ['Who got what', [outcomeTable(report)]],
    ['Tokens per page', [tokenChart(report)]],
    ['Side by side', sideBySide(audit, previews)],
  ]
  return htmlDocument({
    title: `Audit of ${report.url}`,
    policy: POLICY,
    header: summary(report),
    sections: sections.map(([title, parts]) => [title, parts.length > 0 && html`${parts}`]),
    footer:
      'Token counts are estimates. Pages are shown without their scripts, and without anything from another origin.',
  })
}
