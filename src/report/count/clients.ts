import { CATALOG } from '../../detect/catalog/index.ts'
import { type HeaderReader, MAX_HEADER_LENGTH } from '../../detect/headers.ts'
import type { RequestAgent } from '../../detect/index.ts'
import { type OwnRequest, ownRequestOf } from '../../serve/observe/own-requests.ts'
import { identify } from '../../serve/observe/visitor.ts'
import { copyString } from '../copy.ts'
import type { LoggedRequest, VisitFacts } from '../formats/request.ts'

export type Agent = Readonly<RequestAgent>

/** Who sent a request. A `bot` is any program that is no AI agent. */
export type Client = Agent | 'person' | 'bot' | OwnRequest

/** An agent that asks for Markdown in Accept and gives no name, as Cursor and OpenCode do. */
const UNNAMED: Agent = { name: 'unnamed', purpose: 'unknown', method: 'ua-match' }

/** The catalog's names and `unnamed`. Any other name comes from the visitor, who can make up any number of them. */
export const KNOWN_NAMES: ReadonlySet<string> = new Set([...CATALOG, UNNAMED].map(({ name }) => name))

const MAX_REMEMBERED = 4096

/** A copy of a User-Agent, and the client that it indicates when no other header is known. */
interface ClassifiedUserAgent {
  readonly userAgent: string
  readonly client: Client
}

/** Identifies who sent each request. It applies the middleware's rules to whichever headers the log has. */
export class Clients {
  readonly #known = new Map<string, ClassifiedUserAgent>()

  of({ userAgent: logged, host, referrer, headers, visit }: LoggedRequest): Client {
    if (visit) return clientOfVisit(visit, logged)
    const { userAgent, client } = this.#recall(logged.slice(0, MAX_HEADER_LENGTH))
    if (!headers) return client
    const fields: Readonly<Record<string, string | undefined>> = { 'user-agent': userAgent, host, referer: referrer }
    return clientOf({ get: (name) => fields[name] ?? headers.get(name) })
  }

  /** Detection caches the strings that it is given, so it must get a copy and never a slice of the log. */
  #recall(logged: string): ClassifiedUserAgent {
    let known = this.#known.get(logged)
    if (!known) {
      if (this.#known.size === MAX_REMEMBERED) this.#known.clear()
      const userAgent = copyString(logged)
      known = { userAgent, client: clientOf(new Map([['user-agent', userAgent]])) }
      this.#known.set(userAgent, known)
    }
    return known
  }
}

function clientOf(headers: HeaderReader): Client {
  const own = ownRequestOf(headers)
  if (own) return own
  const { client, agent } = identify(headers)
  return client === 'agent' ? (agent ?? UNNAMED) : client
}

function clientOfVisit({ agent, client, signal }: VisitFacts, userAgent: string): Client {
  const own = ownRequestOf(new Map([['user-agent', userAgent]]))
  if (own) return own
  if (client === 'bot' || client === 'person') return client
  // The lines of version 0.1 have no `client`.
  return agent ?? (client === 'agent' || signal === 'accept-header' ? UNNAMED : 'person')
}
