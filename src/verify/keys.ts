/** An Ed25519 or RSA public key as a JWK. `nbf` and `exp` bound its use, in seconds since 1970. */
export type PublicKey = {
  kty?: string | undefined
  crv?: string | undefined
  x?: string | undefined
  n?: string | undefined
  e?: string | undefined
  kid?: string | undefined
  use?: string | undefined
  nbf?: number | undefined
  exp?: number | undefined
}

/** A key that is ready for use. */
export type VerificationKey = {
  /** Its name in Signature-Input's `alg`. */
  algorithm: string
  notBefore: number
  expires: number
  verify(signature: ArrayBuffer, base: Uint8Array<ArrayBuffer>): Promise<boolean>
}

/** Keys by the `keyid` that selects them. */
export type KeySet = ReadonlyMap<string, VerificationKey>

type Algorithm = {
  name: string
  /** The members of the key's thumbprint (RFC 7638) in their order, with what each must be. */
  members: Record<string, RegExp>
  webCrypto: { name: string; hash?: string; saltLength?: number }
}

/** RFC 9421, section 3.3. */
const ALGORITHMS: readonly Algorithm[] = [
  {
    name: 'ed25519',
    members: { crv: /^Ed25519$/, kty: /^OKP$/, x: /^[\w-]{43}$/ },
    webCrypto: { name: 'Ed25519' },
  },
  {
    name: 'rsa-pss-sha512',
    // A modulus of 2048 to 8192 bits, in base64url.
    members: { e: /^[\w-]{1,8}$/, kty: /^RSA$/, n: /^[\w-]{342,1367}$/ },
    webCrypto: { name: 'RSA-PSS', hash: 'SHA-512', saltLength: 64 },
  },
]

/** Whether a value is a signing key of a supported kind. */
export function isUsableKey(value: unknown): value is PublicKey {
  return algorithmOf(value) !== undefined
}

/** Whether Signature-Input's `alg` is one that we can check. */
export function isSupportedAlgorithm(name: unknown): boolean {
  return ALGORITHMS.some((algorithm) => algorithm.name === name)
}

/** Imports each usable key under its thumbprint, and with `byLabel` under its `kid` too. Unusable keys are skipped. */
export async function importKeys(jwks: readonly unknown[], byLabel: boolean): Promise<KeySet> {
  const labelled = new Map<string, VerificationKey>()
  const byThumbprint = new Map<string, VerificationKey>()
  for (const jwk of jwks as readonly PublicKey[]) {
    const algorithm = algorithmOf(jwk)
    if (!algorithm) continue
    // Import only these members: runtimes disagree about `alg` and `key_ops`, and private key material must be dropped.
    const bare = Object.fromEntries(Object.keys(algorithm.members).map((name) => [name, jwk[name as keyof PublicKey]]))
    const key = await crypto.subtle.importKey('jwk', bare, algorithm.webCrypto, false, ['verify']).catch(() => null)
    if (!key) continue

    const ready: VerificationKey = {
      algorithm: algorithm.name,
      notBefore: seconds(jwk.nbf) ?? -Infinity,
      expires: seconds(jwk.exp) ?? Infinity,
      // Some runtimes throw on a signature of the wrong length.
      verify: (signature, base) => crypto.subtle.verify(algorithm.webCrypto, key, signature, base).catch(() => false),
    }
    byThumbprint.set(await thumbprint(bare), ready)
    if (byLabel && typeof jwk.kid === 'string') labelled.set(jwk.kid, ready)
  }
  return new Map([...labelled, ...byThumbprint])
}

function algorithmOf(value: unknown): Algorithm | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  const jwk = value as Record<string, unknown>
  if (jwk.use !== undefined && jwk.use !== 'sig') return undefined
  return ALGORITHMS.find(({ members }) =>
    Object.entries(members).every(([name, form]) => typeof jwk[name] === 'string' && form.test(jwk[name])),
  )
}

async function thumbprint(members: object): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(members)))
  const base64 = btoa(String.fromCharCode(...new Uint8Array(digest)))
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

/** A time past the year 5000 can only have been written in milliseconds. */
function seconds(time: unknown): number | undefined {
  if (typeof time !== 'number') return undefined
  return time > 1e11 ? time / 1000 : time
}
