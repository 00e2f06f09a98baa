import { once } from 'node:events'
import { createServer, IncomingMessage, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'

export interface RunningServer {
  readonly url: string
  /** Stops listening, and resolves when the open requests have ended or `grace` milliseconds have passed. */
  drain(grace: number): Promise<void>
}

type UpgradeListener = (req: IncomingMessage, socket: Duplex, head: Buffer) => void

const upgrades = new WeakSet<IncomingMessage>()

/**
 * Only a WebSocket counts as an upgrade. Java's client offers h2c with plain requests, which must stay HTTP requests.
 */
class ServerRequest extends IncomingMessage {
  get upgrade(): boolean {
    return upgrades.has(this) && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket')
  }

  set upgrade(offered: boolean) {
    if (offered) upgrades.add(this)
    else upgrades.delete(this)
  }
}

const LISTEN_ERRORS: Record<string, (host: string, port: number) => string> = {
  EADDRINUSE: (host, port) => `port ${port} on ${host} is in use; choose another with --port`,
  EACCES: (_, port) => `port ${port} needs privileges; choose another with --port`,
  EADDRNOTAVAIL: (host) => `--host: ${host} is not an address of this machine`,
}

export async function startServer(
  host: string,
  port: number,
  onRequest: RequestListener,
  onUpgrade?: UpgradeListener,
): Promise<RunningServer> {
  // The keep-alive timeout is longer than a load balancer's usual 60 s, so that the balancer closes idle connections
  // first.
  const server = createServer({ IncomingMessage: ServerRequest, keepAliveTimeout: 65_000 }, onRequest)
  const tunnels = new Set<Duplex>()
  if (onUpgrade) {
    server.on('upgrade', (req, socket, head) => {
      tunnels.add(socket.on('error', () => {}).once('close', () => tunnels.delete(socket)))
      onUpgrade(req, socket, head)
    })
  }
  await once(server.listen(port, host), 'listening').catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw new Error(LISTEN_ERRORS[code]?.(host, port) ?? `--host: cannot listen on ${host} (${code})`)
  })
  // Later errors are temporary, such as running out of file descriptors until some connections close.
  server.on('error', () => {})

  const { address, port: bound } = server.address() as AddressInfo
  const shown =
    address === '0.0.0.0' || address === '::' ? 'localhost' : address.includes(':') ? `[${address}]` : address
  return {
    url: `http://${shown}:${bound}`,
    async drain(grace) {
      const sweep = setInterval(() => server.closeIdleConnections(), 25)
      const deadline = setTimeout(() => server.closeAllConnections(), grace)
      // A WebSocket never ends by itself, so it is closed now. Its client will reconnect.
      for (const socket of tunnels) socket.destroy()
      await new Promise((resolve) => server.close(resolve))
      clearInterval(sweep)
      clearTimeout(deadline)
    },
  }
}
