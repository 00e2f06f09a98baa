// What the middleware costs people on Express and Hono, and how fast agents get an unchanged page. Needs wrk.
import { fileURLToPath } from 'node:url'
import { AGENT, PERSON } from './load.mjs'
import { compare } from './middleware/turns.mjs'

const PAGES = { '/hello': '14 bytes', '/stored': '35 kB, from memory', '/rendered': '35 kB, rendered each time' }
const AGENT_PAGES = { '/small': '12 kB', '/stored': '35 kB', '/large': '175 kB' }

function spread({ ratio, least, most }, scale, digits) {
  const [middle, low, high] = [ratio, least, most].map((value) => (scale * value).toFixed(digits))
  return `${middle} (${low} to ${high})`
}

async function people(framework) {
  const results = await compare(framework, ['bare', 'agentlane', 'empty'], Object.keys(PAGES), PERSON)
  return results.map(([bare, agentlane, empty], at) => [
    `${framework}, ${Object.values(PAGES)[at]}`,
    { bare: bare.rate, '% kept': spread(agentlane, 100, 0), '% kept by an empty middleware': spread(empty, 100, 0) },
  ])
}

async function agents(framework) {
  const results = await compare(framework, ['peer', 'agentlane'], Object.keys(AGENT_PAGES), AGENT)
  return results.map(([peer, agentlane], at) => [
    `${framework}, ${Object.values(AGENT_PAGES)[at]}`,
    { agentlane: agentlane.rate, 'markdown-for-agents': peer.rate, times: spread(agentlane, 1, 1) },
  ])
}

const PARTS = {
  people: ["People's requests per CPU second", people],
  agents: ['Markdown for an unchanged page, requests per CPU second', agents],
}

export async function run(parts = Object.keys(PARTS)) {
  const figures = {}
  for (const part of parts) {
    const [title, measure] = PARTS[part]
    figures[part] = Object.fromEntries([...(await measure('Express')), ...(await measure('Hono'))])
    console.log(title)
    console.table(figures[part])
  }
  return figures
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run(process.argv[2] && process.argv.slice(2))
