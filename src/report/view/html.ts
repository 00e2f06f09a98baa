import { htmlDocument } from '../../audit/html-document.ts'
import { html, type Markup } from '../../audit/markup.ts'
import { figure } from '../../site/text.ts'
import type { Lists, Report } from '../report.ts'
import { timelineCharts, toneOf } from './chart.ts'
import { REPORT_STYLE } from './style.ts'
import {
  markdownOf,
  percent,
  periodOf,
  type ShownList,
  type ShownRow,
  shownListsOf,
  totalReads,
  trafficOf,
  trendOf,
} from './wording.ts'

const OPEN_ROWS = 10
const MAX_ROWS = 100
const POLICY = "default-src 'none'; style-src 'unsafe-inline'"

/** Each list's section, and what it counts. */
const LAYOUT: Readonly<Record<keyof Lists, readonly [section: string, meaning: string]>> = {
  agents: ['Who read what', 'Requests, by the name that each client gives.'],
  pages: ['Who read what', 'A page and its .md URL count as one.'],
  markdownWanted: [
    'What they did not get',
    'Agents asked for these as Markdown, and got a 404 or HTML. agentlane serves Markdown for every page, and llms.txt.',
  ],
  missing: ['What they did not get', 'Each is a page to write, or a redirect to add.'],
  wrongAddresses: ['What they did not get', 'These pages exist under another spelling. Each is a redirect to add.'],
  missingSections: ['What they did not get', 'Headings that agents asked for with ?section=.'],
  searches: ['What was searched for', "Everyone's searches. The spellings of one query count together."],
  emptySearches: ['What was searched for', 'No result seemed to answer these.'],
  referrals: ['Other visitors', "Pages that people opened from an assistant's answer."],
  heuristic: ['Other visitors', 'In no catalog, and counted as agents. Check that they are.'],
  ignoredRobots: ['Who broke the rules', 'Requests that robots.txt denies, with the first of their paths.'],
  impostors: ['Who broke the rules', "An agent's name from an address outside its list. Counted only here."],
}

/** Most logs have none of these or cannot show them, so they appear only with an entry. */
const RARE: readonly (keyof Lists)[] = ['wrongAddresses', 'missingSections', 'emptySearches']

function summary(report: Report): Markup {
  const { reads, tokens } = report
  const total = (name: 'missing' | 'markdownWanted' | 'referrals'): number =>
    report[name].reduce((sum, { requests }) => sum + requests, 0)
  const tile = (value: string, label: string, isLowerBound = false): Markup =>
    html`<li><b>${isLowerBound && html`<small>at least</small> `}${value}</b>${label}</li>`
  const trend = trendOf(report)
  return html`<header>
<p class="eyebrow">agentlane report</p>
<h1>What agents read and missed</h1>
<p>${report.from && `${periodOf(report)}. `}${trafficOf(report)} ${trend?.sentence} ${markdownOf(report)}</p>
<ul class="tiles">${[
    tile(figure(report.agentRequests), 'requests by agents'),
    trend && tile(trend.change, trend.compared),
    reads.markdown + reads.html + reads.other === 0
      ? tile(figure(totalReads(report)), 'page reads')
      : tile(percent(reads.markdown, totalReads(report)), 'of their reads got Markdown', reads.unknown > 0),
    report.markdownWanted.length > 0 &&
      tile(figure(total('markdownWanted')), 'unmet requests for Markdown', 'markdownWanted' in report.approximate),
    tile(figure(total('missing')), 'requests for missing pages', 'missing' in report.approximate),
    tokens && tokens.before > tokens.after
      ? tile(compact.format(tokens.before - tokens.after), 'tokens saved')
      : tile(figure(total('referrals')), 'visits sent by assistants'),
  ]}</ul>
</header>`
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 })

/** Control and direction characters would hide or reorder the text around them. */
const visible = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent)

function listCard({ name, title, rows, length, isApproximate }: ShownList): Markup {
  const [, meaning] = LAYOUT[name]
  const most = rows[0]?.requests ?? 1
  const item = ({ label, remark, purposes, requests }: ShownRow): Markup =>
    html`<li class="${purposes && toneOf(purposes)}" style="--share:${(requests / most).toFixed(4)}"><span title="${visible(remark || label)}"><bdi>${visible(label)}</bdi>${remark && html` <small>${visible(remark)}</small>`}</span><data value="${requests}">${isApproximate && '≥ '}${figure(requests)}</data></li>`
  const more = rows.slice(OPEN_ROWS)
  const ofAll = length > rows.length && `, of ${figure(length)}${isApproximate ? '+' : ''} in all`
  return html`<article class="card list" id="${name}">
<h3>${title}</h3>
<p>${meaning}${isApproximate && ' The counts are approximate.'}</p>
${length === 0 ? html`<p class="none">None in these logs.</p>` : html`<ol>${rows.slice(0, OPEN_ROWS).map(item)}</ol>`}
${more.length > 0 && html`<details><summary>${more.length} more${ofAll}</summary><ol>${more.map(item)}</ol></details>`}
</article>`
}

function sectionsOf(report: Report): [title: string, content: Markup | false][] {
  const charts = timelineCharts(report)
  const lists = shownListsOf(report, MAX_ROWS).filter(({ name, length }) => length > 0 || !RARE.includes(name))
  const titles = new Set(lists.map(({ name }) => LAYOUT[name][0]))
  return [
    ["Agents' requests over time", charts.length > 0 && html`${charts}`],
    ...[...titles].map((title): [string, Markup | false] => {
      const own = lists.filter(({ name }) => LAYOUT[name][0] === title)
      // An empty list is informative if there were agents. If there were none, it would only take up space.
      const isShown = report.agentRequests > 0 || own.some(({ length }) => length > 0)
      return [title, isShown && html`<div class="lists">${own.map(listCard)}</div>`]
    }),
    [
      'About these figures',
      report.notes.length > 0 &&
        html`<ul class="card notes">${report.notes.map((note) => html`<li>${visible(note)}</li>`)}</ul>`,
    ],
  ]
}

/** The report as one HTML file that needs nothing else, and has no script. */
export function htmlReport(report: Report): string {
  return htmlDocument({
    title: 'What agents read and missed',
    policy: POLICY,
    style: REPORT_STYLE,
    header: summary(report),
    sections: sectionsOf(report),
    footer: "Times are in UTC, and token counts are estimates. Any client can claim an agent's name.",
  })
}
