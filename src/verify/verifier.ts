import { headersOf } from '../detect/headers.ts'
import { isSupportedAlgorithm, type VerificationKey } from './keys.ts'
import { type Message, signedMessageOf, type VerifiableRequest } from './message.ts'
import { resolveOptions, type VerifierOptions } from './options.ts'
import { checkProfile, coveredSigner } from './profile.ts'
import { signatureBase } from './signature-base.ts'
import { readSignatures, type Signature } from './signatures.ts'
import { fixedKeys, keysUrlOf, trustedSigners } from './signers.ts'
import { failure, Rejection, type Verification } from './verification.ts'

/** Checks a request's signature. It reads no body, and no client or directory can make its promise reject. */
export type Verifier = (request: VerifiableRequest) => Promise<Verification>

/**
 * Makes a Web Bot Auth (RFC 9421) verifier. Make one and keep it: it holds the cache of signers' keys.
 *
 * @example
 * const verify = createVerifier({ baseUrl: 'https://example.com' })
 * await verify(request) // { status: 'verified', agent: 'chatgpt' }
 */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  const settings = resolveOptions(options)
  const signers = trustedSigners(settings)
  const findOwnKey = fixedKeys(settings.keys, false)

  /** A key is looked up by signer and `keyid` together, so that one signer's key never speaks for another. */
  async function findKey(
    signature: Signature,
    keyId: string,
    { headers }: Message,
  ): Promise<{ agent: string; key: VerificationKey }> {
    const field = headers.get('signature-agent')?.trim()
    const signer = field ? signers.get(keysUrlOf(coveredSigner(signature, field)) ?? '') : undefined
    if (signer) return { agent: signer.name, key: await signer.findKey(keyId) }
    const key = await findOwnKey(keyId).catch(() => undefined)
    if (!key) throw new Rejection(field ? 'unknown-signer' : 'unknown-key')
    return { agent: keyId, key }
  }

  /** The checks that need no key run first, so that a stale or broken request causes no fetch. */
  async function verifySignature(signature: Signature, message: Message): Promise<Verification> {
    const now = settings.now() / 1000
    const { clockSkewSeconds: clockSkew, maxLifetimeSeconds: maxLifetime } = settings
    const { keyId, algorithm } = checkProfile(signature, { now, clockSkew, maxLifetime })
    if (algorithm !== undefined && !isSupportedAlgorithm(algorithm)) return failure('unsupported')
    const base = signatureBase(signature.input, message)

    const { agent, key } = await findKey(signature, keyId, message)
    if (algorithm !== undefined && algorithm !== key.algorithm) return failure('wrong-algorithm')
    if (key.notBefore > now + clockSkew || key.expires < now) return failure('key-out-of-date')
    return (await key.verify(signature.bytes, base)) ? { status: 'verified', agent } : failure('bad-signature')
  }

  /** Each signature is checked separately, and the first that verifies gives the result. */
  async function verifyRequest(request: VerifiableRequest): Promise<Verification> {
    const signatures = readSignatures(headersOf(request))
    const message = signedMessageOf(request, settings.baseUrl)
    const results = await Promise.all(
      signatures.map((signature) => verifySignature(signature, message).catch(toResult)),
    )
    return results.reduce((best, result) => (PRECEDENCE[result.status] < PRECEDENCE[best.status] ? result : best))
  }

  return (request: VerifiableRequest): Promise<Verification> => verifyRequest(request).catch(toResult)
}

const PRECEDENCE = { verified: 0, invalid: 1, unverified: 2 }

function toResult(error: unknown): Verification {
  if (error instanceof Rejection) return failure(error.reason)
  throw error
}
