import type { Fetch } from './fetch-directory.ts'
import { isUsableKey, type PublicKey } from './keys.ts'

/** A signer to trust. */
export type SignerOptions = {
  /** What it sends in Signature-Agent: an HTTPS origin, or the URL of a key set that it sends as `type=jwks_uri`. */
  url: string
  /** The result's `agent`. Default: its name in the catalog, else its host or its key set's URL. */
  name?: string | undefined
  /** Its keys. With these, nothing is fetched from it. */
  keys?: readonly PublicKey[] | undefined
}

export type VerifierOptions = {
  /** Signers to trust besides the catalog's. A string is short for `{ url }`. */
  signers?: readonly (string | SignerOptions)[] | undefined
  /** Whether to trust the catalog's signers, and so to fetch their directories. Default: true. */
  catalog?: boolean | undefined
  /** Keys for requests that name no trusted signer. The result's `agent` is the key's thumbprint. */
  keys?: readonly PublicKey[] | undefined
  /** The site's public origin, used in place of the request's own scheme and host. */
  baseUrl?: string | undefined
  /** How far a signer's clock may be ahead of ours. Default: 30. */
  clockSkewSeconds?: number | undefined
  /** The longest time from `created` to `expires` to accept. Default: any. */
  maxLifetimeSeconds?: number | undefined
  /** How long a directory has to answer in full. Default: 5000. */
  timeoutMs?: number | undefined
  /** Fetches directories. Default: the global `fetch`. */
  fetch?: Fetch | undefined
  /** The time in milliseconds. Default: `Date.now`. */
  now?: (() => number) | undefined
}

/** The options, checked and with their defaults. */
export type VerifierSettings = {
  signers: readonly SignerOptions[]
  catalog: boolean
  keys: readonly PublicKey[]
  baseUrl: string | undefined
  clockSkewSeconds: number
  maxLifetimeSeconds: number
  timeoutMs: number
  fetch: Fetch
  now: () => number
}

type OptionCheck = readonly [expected: string, holds: (value: unknown) => boolean]

const FUNCTION: OptionCheck = ['a function', (value) => typeof value === 'function']
const KEYS: OptionCheck = [
  'an array of JWKs, each Ed25519 or RSA of 2048 to 8192 bits',
  (value) => Array.isArray(value) && value.every(isUsableKey),
]

const RULES: Record<keyof VerifierOptions, OptionCheck> = {
  signers: ['an array of URLs or { url, name, keys } objects', Array.isArray],
  catalog: ['true or false', (value) => typeof value === 'boolean'],
  keys: KEYS,
  baseUrl: ['an http or https URL', (value) => isUrl(value, /^https?:$/)],
  clockSkewSeconds: ['a number from 0 to 86400', (value) => isBetween(value, 0, 86_400)],
  maxLifetimeSeconds: ['a number of 1 or more', (value) => isBetween(value, 1, Infinity)],
  timeoutMs: ['a whole number from 1 to 60000', (value) => Number.isInteger(value) && isBetween(value, 1, 60_000)],
  fetch: FUNCTION,
  now: FUNCTION,
}

const SIGNER_RULES: Record<keyof SignerOptions, OptionCheck> = {
  url: ['an https URL', (value) => isUrl(value, /^https:$/)],
  name: ['a string that is not empty', (value) => typeof value === 'string' && value !== ''],
  keys: KEYS,
}

/** Throws one line that names the first wrong option. */
export function resolveOptions(options: VerifierOptions): VerifierSettings {
  check('options', options, RULES)
  const signers = (options.signers ?? []).map((entry, index) => {
    const signer = typeof entry === 'string' ? { url: entry } : entry
    check(`options.signers[${index}]`, signer, SIGNER_RULES)
    if (signer.url === undefined) throw new TypeError(`createVerifier: options.signers[${index}].url is missing`)
    return signer
  })
  return {
    signers,
    catalog: options.catalog ?? true,
    keys: options.keys ?? [],
    baseUrl: options.baseUrl,
    clockSkewSeconds: options.clockSkewSeconds ?? 30,
    maxLifetimeSeconds: options.maxLifetimeSeconds ?? Infinity,
    timeoutMs: options.timeoutMs ?? 5000,
    fetch: options.fetch ?? ((url, init) => fetch(url, init)),
    now: options.now ?? (() => Date.now()),
  }
}

function check(path: string, values: unknown, rules: Record<string, OptionCheck>): void {
  if (typeof values !== 'object' || values === null) throw new TypeError(`createVerifier: ${path} must be an object`)
  for (const [name, value] of Object.entries(values)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined
    if (!rule) throw new TypeError(`createVerifier: ${path}.${name} is unknown; use ${Object.keys(rules).join(', ')}`)
    const [expected, holds] = rule
    if (value !== undefined && !holds(value)) throw new TypeError(`createVerifier: ${path}.${name} must be ${expected}`)
  }
}

function isUrl(value: unknown, protocol: RegExp): boolean {
  return typeof value === 'string' && URL.canParse(value) && protocol.test(new URL(value).protocol)
}

function isBetween(value: unknown, low: number, high: number): boolean {
  return typeof value === 'number' && value >= low && value <= high
}
