import { type Dictionary, type InnerList, isInnerList, parseDictionary } from 'structured-headers'
import type { HeaderReader } from '../detect/headers.ts'
import { Rejection } from './verification.ts'

/** One Web Bot Auth signature of a request. */
export type Signature = {
  label: string
  /** Its Signature-Input member: the covered components, and the parameters. */
  input: InnerList
  bytes: ArrayBuffer
}

const MAX_FIELD_LENGTH = 8192
/** Each signature costs a public-key operation, and the client chooses how many it sends. */
const MAX_SIGNATURES = 4

/** The signatures tagged `web-bot-auth` (RFC 9421, section 4). There is at least one. */
export function readSignatures(headers: HeaderReader): Signature[] {
  // `Signature` alone belongs to an older scheme, which ActivityPub still uses.
  const inputField = headers.get('signature-input')
  if (!inputField) throw new Rejection('unsigned')
  const inputs = readDictionary(inputField)
  const values = readDictionary(headers.get('signature') ?? '')

  const tagged = [...inputs].filter(([, [, parameters]]) => parameters.get('tag') === 'web-bot-auth')
  if (tagged.length === 0) throw new Rejection('wrong-tag')
  const signatures = tagged.flatMap(([label, input]) => {
    const bytes = values.get(label)?.[0]
    return isInnerList(input) && bytes instanceof ArrayBuffer ? [{ label, input, bytes }] : []
  })
  if (signatures.length === 0) throw new Rejection('malformed')
  return signatures.slice(0, MAX_SIGNATURES)
}

/** Parses a structured dictionary (RFC 9651) of bounded length. */
export function readDictionary(field: string): Dictionary {
  if (field.length > MAX_FIELD_LENGTH) throw new Rejection('malformed')
  try {
    return parseDictionary(field)
  } catch {
    throw new Rejection('malformed')
  }
}
