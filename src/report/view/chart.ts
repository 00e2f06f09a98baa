// The agents' requests over time. A colour always stands for a purpose, here and in the list of agents.

import { html, type Markup } from '../../audit/markup.ts'
import { counted } from '../../audit/wording.ts'
import { figure } from '../../site/text.ts'
import { type Interval, PURPOSES, type Report, type TimeUnit } from '../report.ts'
import { PURPOSE_NAMES, productName } from './product-names.ts'

/** One colour of a chart. */
interface Series {
  readonly name: string
  /** Its class in the stylesheet. */
  readonly tone: string
  readonly counts: readonly number[]
}

const CHARTED_AGENTS = 6
const MAX_DATE_LABELS = 8
const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0)

/** The class that gives an agent the colour of its purpose. One with several takes the first. */
export const toneOf = (purposes: readonly string[] = []): string => `purpose-${purposes[0] ?? 'unknown'}`

/** One chart of all agents by purpose, and a small one for each of the busiest agents. */
export function timelineCharts(report: Report): Markup[] {
  const { timeline } = report
  return timeline.intervals.some(({ requests }) => requests > 0) ? [byPurpose(timeline), byAgent(report)] : []
}

function byPurpose(timeline: Report['timeline']): Markup {
  const { unit, intervals } = timeline
  const series = PURPOSES.map((purpose) => ({
    name: PURPOSE_NAMES[purpose],
    tone: toneOf([purpose]),
    counts: intervals.map(({ purposes }) => purposes[purpose] ?? 0),
  })).filter(({ counts }) => sum(counts) > 0)
  const top = axisTop(Math.max(...intervals.map(({ requests }) => requests)))
  const legend = series.map(
    ({ name, tone, counts }) => html`<span class="${tone}"><i></i>${name} <small>${figure(sum(counts))}</small></span>`,
  )
  const hasPartial = intervals.some(({ partial }) => partial)
  return html`<figure class="card chart">
<figcaption><b>By purpose</b>${legend}${hasPartial && html`<span><i class="partial"></i>only part of the ${unit}</span>`}</figcaption>
<div class="plot" role="img" aria-label="Agents' requests in each ${unit}, by purpose">
<div class="axis">Requests per ${unit}</div>
<div class="scale">${[top, top / 2, 0].map((count) => html`<span>${figure(count)}</span>`)}</div>
${columns(series, timeline, top)}
${dates(timeline)}
</div>
</figure>`
}

function byAgent({ timeline, agents }: Report): Markup {
  const { unit, intervals } = timeline
  const charted = [...new Set(intervals.flatMap((interval) => Object.keys(interval.agents)))]
    .map((name) => {
      const purposes = agents.find((agent) => agent.name === name)?.purposes
      const counts = intervals.map((interval) => interval.agents[name] ?? 0)
      return { name: productName(name, purposes), tone: toneOf(purposes), counts }
    })
    .sort((a, b) => sum(b.counts) - sum(a.counts))
    .slice(0, CHARTED_AGENTS)
  const small = (series: Series): Markup => {
    const peak = Math.max(...series.counts)
    return html`<div role="img" aria-label="${series.name}: requests in each ${unit}"><p><b>${series.name}</b> <small>up to ${figure(peak)} per ${unit}</small></p>${columns([series], timeline, peak)}</div>`
  }
  return html`<figure class="card chart">
<figcaption><b>By agent</b>The same ${unit}s, each agent on a scale of its own</figcaption>
<div class="multiples">${charted.map(small)}</div>
</figure>`
}

/**
 * Draws stacked columns. They are HTML boxes and not SVG, so they stretch to any width while labels keep their size.
 */
function columns(series: readonly Series[], { unit, intervals }: Report['timeline'], top: number): Markup {
  const column = ({ start, partial }: Interval, at: number): Markup => {
    const parts = series.flatMap(({ name, tone, counts }) => (counts[at] ? { name, tone, count: counts[at] } : []))
    const total = counted(sum(parts.map(({ count }) => count)), 'request')
    const hint = [
      `${labelOf(start, unit)}${partial ? `, only part of the ${unit}` : ''}: ${total}`,
      ...parts.map(({ name, count }) => `${name} ${figure(count)}`),
    ]
    const boxes = parts.map(
      ({ tone, count }) => html`<b class="${tone}" style="height:${((100 * count) / top).toFixed(2)}%"></b>`,
    )
    return html`<div class="${partial && 'partial'}" title="${hint.join('\n')}">${boxes}</div>`
  }
  return html`<div class="columns ${intervals.length > 60 && 'dense'}">${intervals.map(column)}</div>`
}

/** Labels under evenly spaced columns. A phone shows every second one. */
function dates({ unit, intervals }: Report['timeline']): Markup {
  const step = Math.ceil(intervals.length / MAX_DATE_LABELS)
  const labels = intervals.flatMap(({ start }, at) => {
    const middle = ((100 * (at + 0.5)) / intervals.length).toFixed(2)
    return at % step === step >> 1 ? html`<span style="left:${middle}%">${labelOf(start, unit)}</span>` : []
  })
  return html`<div class="dates">${labels}</div>`
}

/** A round number at or above the highest column, whose half is a whole number. */
function axisTop(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most))
  const rounds = [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].map((step) => step * power)
  return rounds.find((round) => round >= most && round % 2 === 0) ?? most
}

function labelOf(start: string, unit: TimeUnit): string {
  const [, day, month, year] = new Date(start).toUTCString().split(' ')
  if (unit === 'month') return `${month} ${year}`
  return `${Number(day)} ${month}${unit === 'hour' ? ` ${start.slice(11, 16)}` : ''}`
}
