// An origin may refuse an upload, as with a 413, and close the connection before all of it is sent. Node destroys a
// socket at the first failed write, before the refusal is read, and has no option to keep reading. So `_write` and
// `_writev` are wrapped, but only on the proxy's own sockets that carry an upload.

import type { Socket } from 'node:net'

const wrapped = new WeakSet<Socket>()

/** Ignores write errors on a socket, so that the origin's response can still be read. */
export function ignoreWriteErrors(socket: Socket): void {
  const { _write: write, _writev: writeMany } = socket
  if (wrapped.has(socket)) return
  wrapped.add(socket)
  socket._write = (chunk, encoding, done) => write.call(socket, chunk, encoding, () => done())
  if (writeMany) socket._writev = (chunks, done) => writeMany.call(socket, chunks, () => done())
}

/** The origin closed the connection during an upload, and no answer of its could be read. */
export class UploadCut extends Error {
  constructor(cause: unknown) {
    super('closed the connection during the upload, and no answer could be read', { cause })
  }
}

export const isClosedByPeer = ({ code }: NodeJS.ErrnoException): boolean => code === 'EPIPE' || code === 'ECONNRESET'
