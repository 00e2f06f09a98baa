import { CATALOG, type CatalogAgent } from './catalog/index.ts'
import { listMembers, splitUnquoted } from './header-list.ts'

const SIGNERS = new Map(CATALOG.flatMap((agent) => (agent.signers ?? []).map((host) => [host, agent] as const)))

const DICTIONARY_KEY = /^[a-z*][\w.*-]*=/i

/** The agent in the catalog whose Signature-Agent header names `host`. */
export function agentOfSigner(host: string): CatalogAgent | undefined {
  return SIGNERS.get(host)
}

/** The catalogued agent that a Signature-Agent header names, as a string or as a dictionary member. */
export function matchSignatureAgent(header: string): CatalogAgent | undefined {
  for (const member of listMembers(header)) {
    const [item = ''] = splitUnquoted(member, ';')
    const agent = agentOfSigner(hostOf(item.trim().replace(DICTIONARY_KEY, '').replace(/^"|"$/g, '')))
    if (agent) return agent
  }
  return undefined
}

/** The host that the header claims. The scheme may be missing: only the verifier insists on the correct syntax. */
function hostOf(address: string): string {
  const [, host = ''] = /^(?:https?:\/\/)?([a-z\d.-]+)(?::443)?(?:[/?#]|$)/i.exec(address) ?? []
  return host.toLowerCase().replace(/\.$/, '')
}
