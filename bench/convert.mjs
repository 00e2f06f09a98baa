// Conversion speed on real pages, beside the peers. Each converter is set to leave out navigation where it can.
import { fileURLToPath } from 'node:url'
import { SITES, samplePages } from './pages.mjs'

const PAGES_PER_SITE = 40
const ROUNDS = 7
/** A converter that has had this long sits out the remaining rounds: it warmed up long ago. */
const MAX_MILLISECONDS = 10_000

const CONVERTERS = {
  async agentlane() {
    const { htmlToMarkdown } = await import('../dist/markdown/index.js')
    return (html, url) => htmlToMarkdown(html, { url })
  },
  async 'mdream (native)'() {
    const { htmlToMarkdown } = await import('mdream')
    return (html) => htmlToMarkdown(html, { minimal: true })
  },
  async '@mdream/js'() {
    const { htmlToMarkdown, withMinimalPreset } = await import('@mdream/js')
    return (html) => htmlToMarkdown(html, withMinimalPreset())
  },
  async 'markdown-for-agents'() {
    const { convert } = await import('markdown-for-agents')
    return (html) => convert(html, { extract: true }).markdown
  },
  async 'node-html-markdown'() {
    const engine = new (await import('node-html-markdown')).NodeHtmlMarkdown()
    return (html) => engine.translate(html)
  },
  async turndown() {
    const engine = new (await import('turndown')).default({ headingStyle: 'atx', codeBlockStyle: 'fenced' })
    engine.use((await import('turndown-plugin-gfm')).gfm).remove(['script', 'style', 'nav', 'footer', 'title'])
    return (html) => engine.turndown(html)
  },
}

/** A peer that cannot be loaded here, such as a native build for another platform, is named and left out. */
async function loadConverters() {
  const loaded = []
  for (const [name, load] of Object.entries(CONVERTERS)) {
    try {
      loaded.push({ name, convert: await load(), best: Infinity, spent: 0 })
    } catch (error) {
      if (name === 'agentlane') throw error
      console.log(`${name} is left out: ${error.message.split('\n')[0]}`)
    }
  }
  return loaded
}

/** Prints and returns each converter's rate in its best round. */
export async function run() {
  const pages = SITES.flatMap((site) => samplePages(site, PAGES_PER_SITE))
  const megabytes = pages.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0) / 1e6
  const converters = await loadConverters()
  for (let round = 0; round < ROUNDS; round++) {
    for (const converter of converters.filter(({ spent }) => spent < MAX_MILLISECONDS)) {
      const start = performance.now()
      // The comment makes each round's input new, so that no cache can answer.
      for (const { html, url } of pages) converter.convert(`${html}<!--${round}-->`, url)
      const elapsed = performance.now() - start
      converter.best = Math.min(converter.best, elapsed)
      converter.spent += elapsed
    }
  }
  const rows = converters.map(({ name, best }) => ({
    name,
    megabytesPerSecond: Number(((megabytes * 1000) / best).toFixed(1)),
    timesOurTime: Number((best / converters[0].best).toFixed(2)),
  }))
  console.log(`Conversion of ${pages.length} pages, ${megabytes.toFixed(1)} MB, best of up to ${ROUNDS} rounds`)
  console.table(rows)
  return { pages: pages.length, megabytes, converters: rows }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run()
