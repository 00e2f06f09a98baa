// Middleware sets its headers before the page has run, and Next.js never merges: the App Router overwrites Vary
// (https://github.com/vercel/next.js/issues/85999), and a header from middleware shuts out the route's own. Where
// this code shares a process with Next.js's server, it therefore edits the ServerResponse of the current request.
// Next.js does not hand that out, but Node announces it: https://nodejs.org/api/diagnostics_channel.html#http

import type { AsyncLocalStorage } from 'node:async_hooks'
import type { ServerResponse } from 'node:http'
import { addVary, type HeaderEditor, namesIn } from '../../http/headers.ts'
import { checkFields } from '../../serve/options/check-options.ts'
import { beforeHead } from '../node/response-head.ts'
import { nodeModule } from './node-http.ts'
import { ownPort } from './own-origin.ts'

interface Subscription {
  readonly current: AsyncLocalStorage<ServerResponse>
  /** Set by `withGeo`, which declares `Vary: Accept` for every path of the app. */
  keepsEveryVary: boolean
}

/** The config, the middleware and a route are separate bundles, which share one subscription. */
const SUBSCRIPTION = Symbol.for('agentlane.next.subscription')
/**
 * This header identifies the response that a listener was registered for. It is removed before the response is sent.
 */
const LISTENER_HEADER = 'x-agentlane-listener'

/** Reads the option `serverHook`, and throws if it is wrong. */
export function isHookWanted(options: { readonly serverHook?: boolean }): boolean {
  checkFields(options, { serverHook: ['true or false', (value) => typeof value === 'boolean'] })
  return options.serverHook ?? true
}

function subscribe(): Subscription | undefined {
  const known: Subscription | undefined = Reflect.get(globalThis, SUBSCRIPTION)
  const [channels, hooks] = [nodeModule('node:diagnostics_channel'), nodeModule('node:async_hooks')]
  if (known || !channels || !hooks) return known
  const subscription: Subscription = { current: new hooks.AsyncLocalStorage(), keepsEveryVary: false }
  channels.subscribe('http.server.request.start', (message) => {
    const { response } = message as { response: ServerResponse }
    const port = ownPort(process.env)
    if (port === undefined || response.req.socket.localPort !== port) return
    subscription.current.enterWith(response)
    if (subscription.keepsEveryVary) keepVary(response)
  })
  Reflect.set(globalThis, SUBSCRIPTION, subscription)
  return subscription
}

/** Once this response's Vary names Accept, any Vary that is set later is merged with it and cannot replace it. */
function keepVary(response: ServerResponse): void {
  const { setHeader } = response
  response.setHeader = (name, value): ServerResponse => {
    const before = name.toLowerCase() === 'vary' ? namesIn(String(response.getHeader(name) ?? '')) : []
    if (!before.some((each) => each.toLowerCase() === 'accept')) return setHeader.call(response, name, value)
    const merged = new Headers({ vary: String(value) })
    addVary(merged, before)
    return setHeader.call(response, name, merged.get('vary') ?? value)
  }
}

/** From now on, the `Vary: Accept` of next.config stays on every response of this app's server. */
export function keepEveryVary(): void {
  const subscription = subscribe()
  if (subscription) subscription.keepsEveryVary = true
}

/** Edits the response to the current request. It cannot reach a request that began before the hook was installed. */
export class ServerHook {
  readonly #current: Subscription['current']

  private constructor({ current }: Subscription) {
    this.#current = current
  }

  /** Undefined unless Next.js's own server runs in this process, on Node.js. */
  static install(): ServerHook | undefined {
    const subscription = process.env.__NEXT_PRIVATE_ORIGIN ? subscribe() : undefined
    return subscription && new ServerHook(subscription)
  }

  /** The hook that `withGeo` or a middleware has installed. Undefined if `serverHook` is off, or cannot work here. */
  static installed(): ServerHook | undefined {
    return Reflect.has(globalThis, SUBSCRIPTION) ? ServerHook.install() : undefined
  }

  get reachesResponse(): boolean {
    return this.#current.getStore()?.headersSent === false
  }

  /** The names of the request's headers as they arrived, before Next.js added its own. */
  get receivedHeaders(): string[] | undefined {
    return this.#current.getStore()?.req.rawHeaders.flatMap((name, at) => (at % 2 === 0 ? name.toLowerCase() : []))
  }

  keepVary(): void {
    const sent = this.#current.getStore()
    if (sent) keepVary(sent)
  }

  /** Calls `listener` just before the server sends the headers that result from `response`. False if it cannot. */
  beforeHeaders(
    response: { readonly headers: Pick<HeaderEditor, 'set'> },
    listener: (status: number, headers: HeaderEditor) => void,
  ): boolean {
    const sent = this.#current.getStore()
    if (!sent || sent.headersSent) return false
    const id = crypto.randomUUID()
    response.headers.set(LISTENER_HEADER, id)
    beforeHead(sent, (status, headers) => {
      if (sent.getHeader(LISTENER_HEADER)?.toString() !== id) return
      sent.removeHeader(LISTENER_HEADER)
      listener(status, headers)
    })
    return true
  }
}
