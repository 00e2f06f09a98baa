// The README's chart: one bar for each converter.
const WIDTH = 720
const LABELS = 170
const ROW = 30
const TOP = 44

/** An SVG bar chart of `{ name, megabytesPerSecond }` rows, on a ground of its own so that any theme can show it. */
export function conversionChart(converters) {
  const rows = converters.toSorted((a, b) => b.megabytesPerSecond - a.megabytesPerSecond)
  const scale = (WIDTH - LABELS - 70) / rows[0].megabytesPerSecond
  const height = TOP + rows.length * ROW + 12
  const bars = rows.map(({ name, megabytesPerSecond: rate }, at) => {
    const [y, length] = [TOP + at * ROW, Math.max(1, Math.round(rate * scale))]
    const [fill, weight] = name === 'agentlane' ? ['#0b6e8a', 'bold'] : ['#a9b6c2', 'normal']
    return `<g font-weight="${weight}"><text x="${LABELS - 10}" y="${y + 15}" text-anchor="end">${name}</text><rect x="${LABELS}" y="${y}" width="${length}" height="20" fill="${fill}"/><text x="${LABELS + length + 8}" y="${y + 15}">${rate}</text></g>`
  })
  const title = 'HTML to Markdown on real documentation pages, MB/s'
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="14" fill="#1c2733">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
<text x="16" y="26" font-weight="bold">${title}</text>
${bars.join('\n')}
</svg>
`
}
