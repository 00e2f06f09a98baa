/** The stylesheet of the HTML report. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dfe3e8; --text: #1b2129; --muted: #5a6472;
  --good: #14703c; --fair: #8a5a00; --bad: #c0262d; --browser: #a3adba; --agent: #2563d9;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --card: #1a1f26; --line: #2e3641; --text: #e6e9ee; --muted: #9aa5b3;
    --good: #5ccf8a; --fair: #e8b64c; --bad: #ff8585; --browser: #5d6877; --agent: #6ea3ff;
  }
}
* { box-sizing: border-box }
body {
  max-width: 76rem; margin: 0 auto; padding: 2.5rem clamp(1rem, 3vw, 2rem);
  background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: clamp(1.3rem, 4vw, 1.9rem); line-height: 1.25 }
h2 { margin: 2.5rem 0 .75rem; font-size: 1.15rem }
h3 { margin: 0; font-size: 1rem }
p, figure, dl, dd { margin: 0 }
a { color: inherit; text-decoration-color: var(--browser); text-underline-offset: .2em }
code, pre { font: 12.5px/1.55 var(--mono) }
header p, footer, figcaption, summary, thead, .bar, h3 code { color: var(--muted) }
footer { margin-top: 2rem; font-size: .85rem }
.eyebrow { font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
.good { --tone: var(--good) } .fair { --tone: var(--fair) } .bad { --tone: var(--bad) }
.browser { --tone: var(--browser) } .agent { --tone: var(--agent) }
.card, .issue, .tiles li { background: var(--card); border: 1px solid var(--line); border-radius: 8px }

.tiles { display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem; margin: 1.25rem 0 0; padding: 0 }
.tiles li { display: block; padding: .9rem 1.1rem; color: var(--muted); font-size: .875rem }
.tiles b { display: block; color: var(--tone, var(--text)); font-size: 1.75rem; line-height: 1.25 }

.issue { margin-bottom: .75rem; padding: .9rem 1.1rem; border-left: 4px solid var(--tone) }
.issue h3 code { margin-left: .4rem; white-space: nowrap }
.issue ul { max-height: 16rem; margin: .5rem 0; padding: 0; overflow: auto; list-style: none }
.issue li code { margin-right: .4rem; font-weight: 600 }
.issue p { padding-top: .5rem; border-top: 1px solid var(--line) }
.issue pre { margin: .5rem 0 0; padding: .5rem .75rem; border-radius: 4px; background: var(--page); white-space: pre-wrap; user-select: all }

.scroll { overflow-x: auto }
table { width: 100%; min-width: 44rem; border-collapse: collapse; text-align: left }
th, td { padding: .45rem 1.1rem; font-weight: 400 }
thead th, td { white-space: nowrap }
thead th { font-size: .85rem; font-weight: 600 }
tbody th { min-width: 12rem }
tbody tr { border-top: 1px solid var(--line) }
.pill {
  padding: .15rem .6rem; border-radius: 1rem; font-size: .8rem; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent);
}
.pill.bad::before { content: "✕ " }

.chart { padding: 1rem 1.1rem }
.chart figcaption { display: flex; gap: 1.25rem; margin-bottom: .9rem; font-size: .85rem }
.chart i { display: inline-block; width: .7rem; height: .7rem; margin-right: .45rem; border-radius: 2px; background: var(--tone) }
.chart dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: .7rem 1.25rem; align-items: center }
.bar { display: flex; align-items: center; font-size: .8rem; line-height: 1.3; white-space: nowrap }
.bar i { flex: none; width: max(2px, calc((100% - 10rem) * var(--share))); height: .8rem }

details { margin-bottom: .75rem; overflow: hidden; scroll-margin-top: 1rem }
summary { padding: .7rem 1.1rem; cursor: pointer }
summary b, figcaption b { margin-right: .5rem; color: var(--text) }
.views { display: grid; grid-template-columns: 1fr 1fr; gap: 1px; padding-top: 1px; background: var(--line) }
.views figure { min-width: 0; overflow: hidden; background: var(--card) }
.views figcaption { padding: .45rem 1.1rem; border-bottom: 1px solid var(--line); font-size: .85rem }
.views iframe, .views pre { display: block; width: 100%; height: 28rem; margin: 0; border: 0 }
.views iframe { background: #fff; color-scheme: light }
@media (min-width: 60rem) {
  /* Scaled down, so that a page has the width for its desktop layout. */
  .views iframe { width: 160%; height: 44.8rem; margin-bottom: -16.8rem; transform: scale(.625); transform-origin: 0 0 }
}
.views pre { padding: .9rem 1.1rem; overflow: auto; white-space: pre-wrap }

@media (max-width: 50rem) {
  /* Each page becomes a block with its clients under it, so that no column is off the screen. */
  table, tbody { display: block; min-width: 0 }
  thead { display: none }
  tbody tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.9rem, 1fr)); gap: .4rem 0; padding: .7rem .9rem }
  tbody tr:first-child { border-top: 0 }
  tbody th { grid-column: 1 / -1; min-width: 0; font-weight: 600 }
  tbody th, td { padding: 0 }
  td::before { content: attr(data-client); display: block; color: var(--muted); font-size: .75rem }
  td .pill { padding-inline: .45rem; font-size: .75rem }
}
@media (max-width: 44rem) {
  .tiles { grid-template-columns: 1fr 1fr }
  .views, .chart dl { grid-template-columns: 1fr }
  .chart dd { margin-top: -.6rem }
}
@media print { * { print-color-adjust: exact } details, .issue { break-inside: avoid } }
`
