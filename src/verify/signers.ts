import type { Item } from 'structured-headers'
import { CATALOG } from '../detect/catalog/index.ts'
import { agentOfSigner } from '../detect/signature-agent.ts'
import { directoryKeys, type KeyFinder } from './directory.ts'
import { importKeys, type KeySet, type PublicKey, type VerificationKey } from './keys.ts'
import type { SignerOptions, VerifierSettings } from './options.ts'
import { Rejection } from './verification.ts'

export type Signer = { name: string; findKey: KeyFinder }

const WELL_KNOWN = '/.well-known/http-message-signatures-directory'

/** Google's directory gives its keys short labels and signs with those, where the draft requires thumbprints. */
const SIGNS_BY_LABEL = new Set(['https://agent.bot.goog/'])

/** The trusted signers, by the URL of their keys. No other URL is ever fetched. */
export function trustedSigners(settings: VerifierSettings): ReadonlyMap<string, Signer> {
  const catalogued = settings.catalog ? CATALOG.flatMap((agent) => agent.signers ?? []) : []
  const all: SignerOptions[] = [...catalogued.map((host) => ({ url: `https://${host}` })), ...settings.signers]

  const signers = new Map<string, Signer>()
  for (const { url: address, name, keys } of all) {
    const url = new URL(address)
    const isOrigin = url.pathname === '/'
    // A key set at any other path may serve other uses too, so the draft lets its `kid` be any label.
    const byLabel = !isOrigin || SIGNS_BY_LABEL.has(url.href)
    const source = isOrigin ? url.origin + WELL_KNOWN : url.href
    signers.set(identifier(new URL(source)), {
      name: name ?? (isOrigin ? (agentOfSigner(url.host)?.name ?? url.host) : identifier(url)),
      findKey: keys ? fixedKeys(keys, byLabel) : directoryKeys(source, byLabel, settings),
    })
  }
  return signers
}

/** The URL of the keys that a Signature-Agent member names, unless the draft has us ignore the member. */
export function keysUrlOf([value, parameters]: Item): string | undefined {
  if (typeof value !== 'string' || !URL.canParse(value)) return undefined
  const url = new URL(value)
  const type = String(parameters.get('type') ?? 'directory')
  if (type === 'jwks_uri') return identifier(url)
  return type === 'directory' && url.href === `${url.origin}/` ? url.origin + WELL_KNOWN : undefined
}

/** Finds keys in a list from the options. */
export function fixedKeys(jwks: readonly PublicKey[], byLabel: boolean): KeyFinder {
  let keys: Promise<KeySet> | undefined
  return async (keyId: string): Promise<VerificationKey> => {
    keys ??= importKeys(jwks, byLabel)
    const key = (await keys).get(keyId)
    if (!key) throw new Rejection('unknown-key')
    return key
  }
}

function identifier(url: URL): string {
  return url.origin + url.pathname
}
