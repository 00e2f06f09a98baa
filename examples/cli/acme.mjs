// A small CLI that tells its own API which agent is driving it.
//   ACME_API=http://localhost:3000 node examples/cli/acme.mjs login|sites
import { agentProperties, getDrivingAgent, withAgentParams, withAgentUserAgent } from 'agentlane/env'

const api = process.env.ACME_API ?? 'http://localhost:3000'
// Wrappers of this CLI can name themselves in ACME_AGENT.
const agent = getDrivingAgent(process.env, { override: 'ACME_AGENT' })
const headers = { 'user-agent': withAgentUserAgent('acme-cli/1.0.0', agent) }

const commands = new Map([
  ['login', () => console.log(`Open ${withAgentParams(`${api}/login?utm_source=cli`, agent)}`)],
  ['sites', listSites],
])

async function listSites() {
  const response = await fetch(`${api}/sites`, { headers })
  if (!response.ok) throw new Error(`status ${response.status}`)
  for (const site of await response.json()) console.log(site.name)
}

async function track(command) {
  const body = JSON.stringify({ command, ...agentProperties(agent) })
  const request = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body }
  // Telemetry must neither fail a command nor hold it up.
  await fetch(`${api}/events`, { ...request, signal: AbortSignal.timeout(2000) }).catch(() => {})
}

const name = process.argv[2]
if (!commands.has(name)) {
  console.error(`Usage: acme ${[...commands.keys()].join('|')}`)
  process.exit(2)
}
try {
  await commands.get(name)()
} catch (error) {
  console.error(`acme: ${api} failed: ${error.cause?.code ?? error.message}`)
  process.exitCode = 1
}
await track(name)
