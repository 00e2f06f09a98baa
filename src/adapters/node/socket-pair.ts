import type { Duplex } from 'node:stream'

type Done = () => void
type End = Duplex & { other?: End }

let EndClass: (new () => End) | undefined

/** Made on first need, so that the Hono and h3 adapters still load where there is no Node. */
function defineEnd(): new () => End {
  class MemorySocket extends process.getBuiltinModule('node:stream').Duplex {
    other?: MemorySocket
    /** Lets the other end go on writing. */
    #unblock?: Done

    override _read(): void {
      const unblock = this.#unblock
      this.#unblock = undefined
      unblock?.()
    }

    override _writev(writes: { chunk: Uint8Array }[], done: Done): void {
      // As on a real socket, the reader runs later, never inside the writer's call.
      process.nextTick((): void => {
        const other = this.other as MemorySocket
        let hasRoom = true
        for (const { chunk } of writes) if (chunk.length > 0) hasRoom = other.push(chunk)
        if (hasRoom) done()
        else other.#unblock = done
      })
    }

    override _destroy(_error: Error | null, done: (error: null) => void): void {
      done(null)
    }
  }
  // Apps tune their sockets with these, which mean nothing in memory.
  for (const method of ['setTimeout', 'setNoDelay', 'setKeepAlive', 'ref', 'unref']) {
    Reflect.set(MemorySocket.prototype, method, function (this: End): End {
      return this
    })
  }
  return MemorySocket
}

/** The two ends of a connection in memory, with back-pressure. Closing one end ends the other. */
export function socketPair(): { client: Duplex; server: Duplex } {
  EndClass ??= defineEnd()
  const client = new EndClass()
  const server = new EndClass()
  client.other = server
  server.other = client
  // What the server wrote can still be read after it has gone, as on a real connection.
  const endClient = (): void => void client.push(null)
  server.on('finish', endClient).on('close', endClient)
  const closeServer = (): void => void server.destroy()
  client.on('finish', closeServer).on('close', closeServer)
  return { client, server }
}
