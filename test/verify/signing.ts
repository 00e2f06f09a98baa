// A signer on node:crypto that shares no code with the verifier.
import { constants, createHash, generateKeyPairSync, sign } from 'node:crypto'

/** 2026-01-01, in seconds. */
export const NOW = 1_767_225_600
export const SIGNER = 'https://signer.test'
export const WELL_KNOWN = '/.well-known/http-message-signatures-directory'

export const noFetch = () => Promise.reject(new Error('no network'))

export function createKey(type = 'ed25519', modulusLength = 2048) {
  const { publicKey, privateKey } = generateKeyPairSync(type, { modulusLength })
  const jwk = publicKey.export({ format: 'jwk' })
  const id = createHash('sha256')
    .update(JSON.stringify(jwk, Object.keys(jwk).sort()))
    .digest('base64url')
  const pss = { key: privateKey, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 64 }
  const signText = (text) =>
    sign(type === 'rsa' ? 'sha512' : null, Buffer.from(text), type === 'rsa' ? pss : privateKey)
  return { jwk, id, sign: (text) => signText(text).toString('base64') }
}

/** The signature headers for `covered`, which maps each component's identifier to its value. */
export function signatureHeaders(key, covered, parameters = {}, label = 'sig1') {
  const all = { created: NOW, expires: NOW + 300, keyid: key.id, tag: 'web-bot-auth', ...parameters }
  const stated = Object.entries(all).filter(([, value]) => value !== undefined)
  const input = `(${Object.keys(covered).join(' ')})${stated.map(([n, v]) => `;${n}=${JSON.stringify(v)}`).join('')}`
  const lines = Object.entries({ ...covered, '"@signature-params"': input }).map(([id, value]) => `${id}: ${value}`)
  return { 'signature-input': `${label}=${input}`, signature: `${label}=:${key.sign(lines.join('\n'))}:` }
}

/** The headers of a request to site.test, signed as the current draft has it. */
export function signedHeaders(key, { signer = SIGNER, type = '', label = 'sig1', ...parameters } = {}) {
  const member = `"${signer}"${type && `;type=${type}`}`
  const covered = { '"@authority"': 'site.test', [`"signature-agent";key="${label}"`]: member }
  return { 'signature-agent': `${label}=${member}`, ...signatureHeaders(key, covered, parameters, label) }
}

export const request = (headers, url = 'https://site.test/page', method = 'GET') =>
  new Request(url, { headers, method })
