/** Each way to fail. `invalid`: the signature is wrong. `unverified`: there is too little to decide on. */
const STATUS_BY_REASON = {
  malformed: 'invalid',
  'wrong-tag': 'invalid',
  'missing-parameter': 'invalid',
  'authority-not-covered': 'invalid',
  'signature-agent-not-covered': 'invalid',
  'missing-component': 'invalid',
  expired: 'invalid',
  'not-yet-valid': 'invalid',
  'lifetime-too-long': 'invalid',
  'key-out-of-date': 'invalid',
  'wrong-algorithm': 'invalid',
  'bad-signature': 'invalid',
  unsigned: 'unverified',
  unsupported: 'unverified',
  'unknown-signer': 'unverified',
  'unknown-key': 'unverified',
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

/** Ends the check of one signature. It never leaves the verifier. */
export class Rejection extends Error {
  readonly reason: VerificationReason

  constructor(reason: VerificationReason) {
    super(reason)
    this.reason = reason
  }
}
