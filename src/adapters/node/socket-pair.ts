import type { Duplex } from 'node:stream'
import type { Peer } from './peer.ts'

/** Apps tune their sockets with these, which mean nothing in memory. */
const TUNING = ['setTimeout', 'setNoDelay', 'setKeepAlive', 'ref', 'unref'] as const

/** The two ends of a connection in memory, with back-pressure. Closing one end ends the other. */
export function socketPair(peer: Peer): { client: Duplex; server: Duplex } {
  // Not imported, so that the Hono and h3 adapters still load where there is no Node.
  const { Duplex } = process.getBuiltinModule('node:stream')
  const blockedWriter = new Map<Duplex, () => void>()

  const endFacing = (other: () => Duplex): Duplex => {
    const end: Duplex = new Duplex({
      read(): void {
        const resume = blockedWriter.get(end)
        blockedWriter.delete(end)
        resume?.()
      },
      write(chunk: Uint8Array, _encoding: string, done: () => void): void {
        // As on a real socket, the reader runs later, never inside the writer's call.
        process.nextTick((): void => {
          if (chunk.length === 0 || other().push(chunk)) done()
          else blockedWriter.set(other(), done)
        })
      },
      final(done: () => void): void {
        other().push(null)
        done()
      },
      destroy(_error: Error | null, done: (error: null) => void): void {
        process.nextTick((): void => {
          if (end === client) server.destroy()
          else client.push(null)
        })
        done(null)
      },
    })
    for (const method of TUNING) Object.assign(end, { [method]: (): Duplex => end })
    return end
  }

  const client = endFacing(() => server)
  const server = endFacing(() => client)
  return { client, server: Object.assign(server, peer) }
}
