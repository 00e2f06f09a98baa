// What Web Bot Auth requires of a signature beyond RFC 9421 (draft-ietf-webbotauth-httpsig-protocol).
import type { BareItem, Item } from 'structured-headers'
import { MAX_HEADER_LENGTH } from '../detect/headers.ts'
import { readDictionary, type Signature } from './signatures.ts'
import { Rejection } from './verification.ts'

/** The current time and the tolerances that apply to it, all in seconds. */
export type TimeRules = { now: number; clockSkew: number; maxLifetime: number }

/** Checks the signature's parameters and that it covers the host. Returns the key id and the algorithm. */
export function checkProfile(
  { input: [components, parameters] }: Signature,
  { now, clockSkew, maxLifetime }: TimeRules,
): { keyId: string; algorithm: BareItem | undefined } {
  const [created, expires, keyId] = ['created', 'expires', 'keyid'].map((name) => parameters.get(name))
  if (created === undefined || expires === undefined || keyId === undefined) throw new Rejection('missing-parameter')
  if (!isInteger(created) || !isInteger(expires) || typeof keyId !== 'string' || expires < created) {
    throw new Rejection('malformed')
  }
  if (!components.some(([name]) => name === '@authority' || name === '@target-uri')) {
    throw new Rejection('authority-not-covered')
  }
  if (created > now + clockSkew) throw new Rejection('not-yet-valid')
  if (expires < now) throw new Rejection('expired')
  if (expires - created > maxLifetime) throw new Rejection('lifetime-too-long')
  return { keyId, algorithm: parameters.get('alg') }
}

/** Returns the Signature-Agent member that a signature belongs to. The signature must cover that member. */
export function coveredSigner({ label, input: [components] }: Signature, field: string): Item {
  if (field.length > MAX_HEADER_LENGTH) throw new Rejection('malformed')
  // The older form, a bare string, counts as the member for the signature's own label.
  const members = readDictionary(field.startsWith('"') ? `${label}=${field}` : field)

  const covered = components
    .filter(([name]) => name === 'signature-agent')
    .flatMap(([, parameters]) => (parameters.has('key') ? [String(parameters.get('key'))] : [...members.keys()]))
  // A proxy may relabel a signature, so the member's key need not be the label.
  const key = covered.includes(label) ? label : covered[0]
  if (key === undefined) throw new Rejection('signature-agent-not-covered')

  const member = members.get(key)
  if (!member) throw new Rejection('missing-component')
  if (typeof member[0] !== 'string') throw new Rejection('malformed')
  return member as Item
}

function isInteger(value: BareItem): value is number {
  return Number.isInteger(value)
}
