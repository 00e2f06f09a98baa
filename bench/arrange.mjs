// CPU time to arrange a large site and to write its llms.txt. It should grow in step with the number of pages.
import { arrange } from '../compiled/site/editor/arrange.js'
import { factsOf } from '../compiled/site/editor/facts.js'
import { llmsTxtFiles } from '../compiled/site/formats/llms-txt.js'
import { finishAtOnce } from '../compiled/site/turns.js'

function timed(work) {
  const before = process.cpuUsage()
  const value = work()
  const { user, system } = process.cpuUsage(before)
  return { value, ms: Math.round((user + system) / 1000) }
}

for (const count of [1000, 10_000, 100_000]) {
  const pathOf = (at) => `/docs/part-${at % 20}/topic-${at % 500}/page-${at}`
  const pages = Array.from({ length: count }, (_, at) => {
    const page = {
      title: `Page ${at} | Kiln`,
      markdown: `# Page ${at}\n\nThis page is about the thing numbered ${at}.`,
    }
    return { path: pathOf(at), title: page.title, language: 'en', facts: factsOf(page, pathOf(at), () => undefined) }
  })
  // 200 different views of one sidebar.
  const link = (at) => ({ path: pathOf(at), text: `Page ${at}`, groups: [`Part ${at % 20}`] })
  const navigations = Array.from({ length: 200 }, (_, view) => [
    Array.from({ length: 500 }, (_, at) => link(view + at)),
  ])
  const arranged = timed(() => finishAtOnce(arrange(pages, navigations, false)))
  const entries = arranged.value.entries.map((entry) => ({ ...entry, link: `${entry.path}.md` }))
  const written = timed(() => llmsTxtFiles({ entries }, { root: 'https://docs.example.com' }))
  console.log(`${count} pages: arrange ${arranged.ms} ms, ${written.value.size} files ${written.ms} ms`)
}
