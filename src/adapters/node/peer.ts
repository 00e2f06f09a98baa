import type { AddressInfo } from 'node:net'
import type { TLSSocket } from 'node:tls'
import { STRANGER_ADDRESS } from '../../serve/anonymous.ts'

/** What an app can learn about its client from the socket. */
export type Peer = Partial<
  Pick<TLSSocket, 'remoteAddress' | 'remoteFamily' | 'remotePort' | 'localAddress' | 'localPort' | 'address'> &
    Pick<TLSSocket, 'encrypted' | 'authorized' | 'authorizationError' | 'getPeerCertificate'>
>

/** The visitor on `socket`, or a stranger without a client certificate on the same kind of connection. */
export function peerOf(socket: Peer, isStranger: boolean): Peer {
  const { remoteAddress, remoteFamily, remotePort, localAddress, localPort, encrypted } = socket
  const peer: Peer = {
    localAddress,
    localPort,
    address: (): AddressInfo => ({ address: localAddress, family: remoteFamily, port: localPort }) as AddressInfo,
    remoteAddress: isStranger ? STRANGER_ADDRESS : remoteAddress,
    remoteFamily: isStranger ? 'IPv4' : remoteFamily,
    remotePort: isStranger ? 0 : remotePort,
  }
  if (!encrypted) return peer
  const noCertificate = (() => ({})) as TLSSocket['getPeerCertificate']
  if (isStranger) return { ...peer, encrypted, authorized: false, getPeerCertificate: noCertificate }
  const { authorized, authorizationError } = socket
  const getPeerCertificate = socket.getPeerCertificate?.bind(socket) ?? noCertificate
  return { ...peer, encrypted, authorized, authorizationError, getPeerCertificate }
}
