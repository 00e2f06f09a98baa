import { BlockList, isIP } from 'node:net'
import { CATALOG, type CatalogAgent } from '../detect/catalog/index.ts'
import { readUserAgent } from '../detect/user-agent.ts'
import { copyString } from './copy.ts'
import type { Agent } from './count/clients.ts'
import { addressesOf, type LoggedRequest } from './formats/request.ts'
import { addAddresses, readAddressList } from './input/address-list.ts'
import { readText } from './input/files.ts'

/** `unchecked` means that the log has no address for the request, or none that is certainly the visitor's. */
export type AddressVerdict = 'genuine' | 'impostor' | 'unchecked'

/** Checks a request's IP address. Returns undefined for an agent that no list covers. */
export type AddressCheck = (agent: Agent, request: LoggedRequest) => AddressVerdict | undefined

const MAX_REMEMBERED = 10_000
/** Coding agents and browsers run on their users' machines, so their operator's list says nothing about them. */
const runsOnServers = ({ purpose }: CatalogAgent): boolean => purpose !== 'coding' && purpose !== 'browser'

/** Reads the values of `--ranges`, each `<operator or agent>=<file>`. The lists that cover one agent add up. */
export async function readRanges(values: readonly string[]): Promise<AddressCheck> {
  const lists = new Map<CatalogAgent, BlockList>()
  for (const value of values) {
    const [, owner, file] = /^([^=]+)=(.+)$/s.exec(value) ?? []
    if (!owner || !file) throw new Error(`--ranges: "${value}" is not <operator>=<file>, as in openai=gptbot.json`)
    const agents = agentsOf(owner)
    const ranges = readAddressList(await readText('--ranges', file), file)
    for (const agent of agents) lists.set(agent, addAddresses(lists.get(agent) ?? new BlockList(), ranges))
  }

  const verdicts = new Map<string, AddressVerdict>()
  const covered = new Set([...lists.keys()].map(({ name }) => name))
  return ({ name }, request) => {
    const { userAgent, visit } = request
    if (!covered.has(name)) return undefined
    // Only a crawler's own token claims to come from its operator. An app that shares the brand name does not.
    const parsed = userAgent ? readUserAgent(copyString(userAgent)) : null
    const list = parsed?.kind === 'product' && lists.get(parsed.agent)
    if (!list) return visit && !userAgent ? 'unchecked' : undefined
    const addresses = addressesOf(request).map((address) => address.slice(0, 64))
    const key = `${name} ${addresses}`
    let verdict = verdicts.get(key)
    if (!verdict) {
      if (verdicts.size === MAX_REMEMBERED) verdicts.clear()
      verdict = verdictOf(list, addresses)
      verdicts.set(copyString(key), verdict)
    }
    return verdict
  }
}

function agentsOf(owner: string): CatalogAgent[] {
  const wanted = owner.trim().toLowerCase()
  const ofOperator = CATALOG.filter(({ operator }) => operator?.toLowerCase() === wanted)
  const named = ofOperator.length > 0 ? ofOperator : CATALOG.filter(({ name }) => name === wanted)
  if (named.length === 0)
    throw new Error(`--ranges: "${owner}" is no known operator or agent, such as OpenAI or gptbot`)
  // A program that uses OpenAI's SDK names the operator too, and runs anywhere.
  const hasCrawlers = named.some((agent) => runsOnServers(agent) && agent.purpose !== 'unknown')
  const agents = named.filter((agent) => runsOnServers(agent) && !(hasCrawlers && agent.purpose === 'unknown'))
  if (!agents.some(({ tokens }) => tokens)) {
    throw new Error(`--ranges: "${owner}" has no crawler whose address can be checked; its agents can run anywhere`)
  }
  return agents
}

/** Private networks and Cloudflare (https://www.cloudflare.com/ips/). An address in these ranges is a proxy's. */
const PROXIES = addAddresses(
  new BlockList(),
  readAddressList(
    `10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 ::1 fc00::/7 fe80::/10
    103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14 108.162.192.0/18 131.0.72.0/22
    141.101.64.0/18 162.158.0.0/15 172.64.0.0/13 173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22
    198.41.128.0/17 2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32 2803:f800::/32 2a06:98c0::/29
    2c0f:f248::/32`,
    '',
  ),
)

/** The visitor's address is the last one that does not belong to a known proxy. */
function verdictOf(list: BlockList, addresses: readonly string[]): AddressVerdict {
  const hops = addresses.filter((address) => isIP(address) && (holds(list, address) || !holds(PROXIES, address)))
  const last = hops.at(-1)
  if (last === undefined) return 'unchecked'
  if (holds(list, last)) return 'genuine'
  // Either another CDN passed the request on, or an impostor forged X-Forwarded-For. The log cannot tell which.
  return hops.some((address) => holds(list, address)) ? 'unchecked' : 'impostor'
}

const holds = (list: BlockList, address: string): boolean => list.check(address, isIP(address) === 4 ? 'ipv4' : 'ipv6')
