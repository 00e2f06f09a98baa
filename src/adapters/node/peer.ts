import type { AddressInfo } from 'node:net'
import type { TLSSocket } from 'node:tls'
import { STRANGER_ADDRESS } from '../stranger.ts'

/** What an app can learn about its client from the socket. */
export type Peer = Partial<
  Pick<TLSSocket, 'remoteAddress' | 'remoteFamily' | 'remotePort' | 'localAddress' | 'localPort' | 'address'> &
    Pick<TLSSocket, 'encrypted' | 'authorized' | 'authorizationError' | 'getPeerCertificate'>
>

/** The visitor on `socket`, and a stranger without a client certificate on the same kind of connection. */
export function peersOf(socket: Peer): { visitor: Peer; stranger: Peer } {
  const { remoteAddress, remoteFamily, remotePort, localAddress, localPort, encrypted } = socket
  const local = { address: localAddress, family: remoteFamily, port: localPort } as AddressInfo
  const connection = { localAddress, localPort, address: (): AddressInfo => local }
  const visitor = { ...connection, remoteAddress, remoteFamily, remotePort }
  const stranger = { ...connection, remoteAddress: STRANGER_ADDRESS, remoteFamily: 'IPv4', remotePort: 0 }
  if (!encrypted) return { visitor, stranger }
  const { authorized, authorizationError } = socket
  const noCertificate = (() => ({})) as TLSSocket['getPeerCertificate']
  const getPeerCertificate = socket.getPeerCertificate?.bind(socket) ?? noCertificate
  return {
    visitor: { ...visitor, encrypted, authorized, authorizationError, getPeerCertificate },
    stranger: { ...stranger, encrypted, authorized: false, getPeerCertificate: noCertificate },
  }
}
