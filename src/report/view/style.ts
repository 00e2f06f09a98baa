/** What the page adds to the audit report's stylesheet. The colours stay apart for colour-blind readers. */
export const REPORT_STYLE = `
.purpose-assistant { --tone: var(--agent) } .purpose-coding { --tone: #e69f00 } .purpose-browser { --tone: #8fd0f5 }
.purpose-search { --tone: #009e73 } .purpose-training { --tone: #cc79a7 } .purpose-unknown { --tone: var(--browser) }
.tiles { grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)) }
.tiles small { font-size: .875rem; font-weight: 400 }

.chart { margin-bottom: .75rem; break-inside: avoid }
.chart figcaption { flex-wrap: wrap; gap: .15rem 1.1rem; margin-bottom: .9rem }
.chart figcaption span { color: var(--text); white-space: nowrap }
.chart small { color: var(--muted); font-size: inherit }
.plot { display: grid; grid-template: auto 13rem 1.2rem / auto minmax(0, 1fr); gap: .3rem .6rem; color: var(--muted); font-size: .75rem }
.axis { grid-column: 1 / -1; margin-bottom: .5rem }
.scale { display: flex; flex-direction: column; justify-content: space-between; line-height: 0; text-align: right; white-space: nowrap }
.columns {
  display: flex; justify-content: space-around; border-bottom: 1px solid var(--browser);
  background: linear-gradient(var(--line) 1px, transparent 0) 0 0 / 100% 50%;
}
.columns div { display: flex; flex: 1; flex-direction: column-reverse; min-width: 0; max-width: 6rem }
.columns div:hover { background: color-mix(in srgb, var(--text) 8%, transparent) }
.columns b { flex: none; margin: 0 10%; background: var(--tone) }
.columns.dense b { margin: 0 }
.columns .partial b, .chart i.partial {
  background: repeating-linear-gradient(135deg, var(--tone) 0 2px, color-mix(in srgb, var(--tone) 25%, var(--card)) 2px 5px);
}
.chart i.partial { --tone: var(--muted) }
.dates { position: relative; grid-column: 2 }
.dates span { position: absolute; transform: translateX(-50%); white-space: nowrap }
.multiples { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 1rem 2rem; font-size: .85rem }
.multiples > div { align-self: end }
.multiples small { white-space: nowrap }
.multiples .columns { height: 3.5rem; margin-top: .25rem; background: none }

.lists { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: .75rem; align-items: start }
.list { --tone: var(--muted); padding: .9rem 1.1rem; break-inside: avoid }
.list p { color: var(--muted); font-size: .85rem }
.list ol { margin: .6rem 0 0; padding: 0; list-style: none }
.list li {
  display: flex; gap: 1rem; justify-content: space-between; margin-top: 3px; padding: .2rem .5rem; border-radius: 4px;
  background: linear-gradient(90deg, color-mix(in srgb, var(--tone) var(--strength, 12%), transparent) calc(100% * var(--share)), transparent 0);
}
#agents { --strength: 26% }
.list li > span { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3 }
.list small { margin-left: .3rem; color: var(--muted) }
.list data { font-variant-numeric: tabular-nums; white-space: nowrap }
.list details, .list details ol { margin: 0 }
.list summary { padding: .5rem .5rem 0; font-size: .85rem }
.list .none { margin-top: .6rem; color: var(--text); font-size: inherit }
.notes { margin: 0; padding: .9rem 1.1rem .9rem 2.2rem }

@media (min-width: 44.01rem) {
  /* The short lists stand under each other, beside the long one. */
  .lists:has(#wrongAddresses) { grid-template-rows: auto 1fr }
  .lists:has(#wrongAddresses) #markdownWanted { grid-row: span 2 }
}
@media (max-width: 44rem) {
  .lists { grid-template-columns: minmax(0, 1fr) }
  .tiles, .multiples { grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: .75rem }
  .multiples small { display: block }
  .dates span:nth-child(even) { display: none }
  .dates span { max-width: 3.4rem; line-height: 1.2; text-align: center; white-space: normal; overflow-wrap: normal; width: max-content }
  .tiles b { font-size: 1.35rem }
  .chart figcaption b { width: 100% }
}
`
