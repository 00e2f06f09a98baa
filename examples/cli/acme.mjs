// A small CLI that tells its own API which agent is driving it, and answers questions from its own docs.
//   ACME_API=http://localhost:3000 node examples/cli/acme.mjs login|sites
//   node examples/cli/acme.mjs docs use another server
// The folder docs/ is a bundle. After a change to manual/, write it again:
//   agentlane bundle examples/cli/manual --out examples/cli/docs
import { fileURLToPath } from 'node:url'
import { agentProperties, getDrivingAgent, withAgentParams, withAgentUserAgent } from 'agentlane/env'

const api = process.env.ACME_API ?? 'http://localhost:3000'
// Wrappers of this CLI can name themselves in ACME_AGENT.
const agent = getDrivingAgent(process.env, { override: 'ACME_AGENT' })
const headers = { 'user-agent': withAgentUserAgent('acme-cli/1.0.0', agent) }

const bundle = new URL('docs/', import.meta.url)

const commands = new Map([
  ['login', () => console.log(`Open ${withAgentParams(`${api}/login?utm_source=cli`, agent)}`)],
  ['sites', listSites],
  ['docs', showDocs],
])

async function listSites() {
  const response = await fetch(`${api}/sites`, { headers }).catch((error) => {
    throw new Error(`${api} failed: ${error.cause?.code ?? error.message}`)
  })
  if (!response.ok) throw new Error(`${api} failed: status ${response.status}`)
  for (const site of await response.json()) console.log(site.name)
}

/** Searches for words, or prints the page or section with an id such as /sites#when-a-command-fails. */
async function showDocs(words) {
  // It is imported here, so that the other commands start without it.
  const { openDocs } = await import('agentlane/docs')
  const docs = openDocs(bundle)
  if (words === '' || words.startsWith('/')) return console.log((await docs.read(words || '/')).text)
  const { results, note } = await docs.search(words, { limit: 3 })
  if (note) console.log(`${note}\n`)
  for (const { id, title, text } of results) console.log(`${title} (acme docs '${id}')\n\n${text.trim()}\n`)
}

function fail(message, exitCode) {
  console.error(message)
  // An agent reads the error and decides what to try next, so this is where it learns of the docs.
  const map = fileURLToPath(new URL('AGENTS.md', bundle))
  if (agent) console.error(`Search the docs of this version with "acme docs <words>", or read ${map}`)
  process.exitCode = exitCode
}

async function track(command) {
  const body = JSON.stringify({ command, ...agentProperties(agent) })
  const request = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body }
  // Telemetry must neither fail a command nor hold it up.
  await fetch(`${api}/events`, { ...request, signal: AbortSignal.timeout(2000) }).catch(() => {})
}

const [name, ...words] = process.argv.slice(2)
if (commands.has(name)) {
  try {
    await commands.get(name)(words.join(' '))
  } catch (error) {
    fail(`acme: ${error.message}`, 1)
  }
  await track(name)
} else fail('Usage: acme login | sites | docs <words>', 2)
