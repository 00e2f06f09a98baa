/**
 * Every reason for failure, with its status. `invalid` means that the signature is wrong, and `unverified` that we
 * cannot tell.
 */
const STATUS_BY_REASON = {
  /** A signature header or the URL does not parse, or is too long. */
  malformed: 'invalid',
  /** No signature has `tag="web-bot-auth"`. */
  'wrong-tag': 'invalid',
  /** `created`, `expires` or `keyid` is absent. */
  'missing-parameter': 'invalid',
  /** The signature covers neither `@authority` nor `@target-uri`. */
  'authority-not-covered': 'invalid',
  /** `Signature-Agent` is sent, and neither the header nor a member of it is covered. */
  'signature-agent-not-covered': 'invalid',
  /** The request lacks something that the signature covers. */
  'missing-component': 'invalid',
  expired: 'invalid',
  'not-yet-valid': 'invalid',
  'lifetime-too-long': 'invalid',
  /** The time is outside the key's `nbf` and `exp`. */
  'key-out-of-date': 'invalid',
  /** `alg` is not the key's. */
  'wrong-algorithm': 'invalid',
  /** It was made with another key, or the host or another covered part has changed. */
  'bad-signature': 'invalid',
  /** There is no `Signature-Input`. Most requests end here. */
  unsigned: 'unverified',
  /** It uses another algorithm, or a component parameter other than `key` and `name`. */
  unsupported: 'unverified',
  /** `Signature-Agent` names no trusted signer. */
  'unknown-signer': 'unverified',
  /** The named signer has no key with this `keyid`. Another signer's key does not count. */
  'unknown-key': 'unverified',
  /** The signer's keys could not be fetched. */
  'directory-unavailable': 'unverified',
} as const

/** A stable code for why a request is not verified. */
export type VerificationReason = keyof typeof STATUS_BY_REASON

/** What a request's signature proves. Only a verified request names an agent. */
export type Verification =
  | {
      status: 'verified'
      /** The signer's name; for a key from the `keys` option, its thumbprint. */
      agent: string
      reason?: undefined
    }
  | { status: 'invalid' | 'unverified'; agent?: undefined; reason: VerificationReason }

/** The result for a reason. */
export function failure(reason: VerificationReason): Verification {
  return { status: STATUS_BY_REASON[reason], reason }
}

/** Thrown to end the check of one signature. The verifier always catches it. */
export class Rejection extends Error {
  readonly reason: VerificationReason

  constructor(reason: VerificationReason) {
    super(reason)
    this.reason = reason
  }
}
