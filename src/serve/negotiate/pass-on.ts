import type { HeaderEditor } from '../../http/headers.ts'
import { editable, type PlainResponse } from '../../http/messages.ts'
import type { Answer } from '../exchange.ts'
import type { Decision } from '../identify/decision.ts'
import type { Discovery } from './discovery.ts'

/** Passes on the application's response, still streaming, with Vary and Link added. */
export function passOn(discovery: Discovery, decision: Decision, original: PlainResponse): Answer {
  let response = original
  const headers: HeaderEditor = {
    get: (name) => response.headers.get(name),
    set(name, value) {
      if (response === original) response = editable(original)
      response.headers.set(name, value)
    },
  }
  const outcome = discovery(decision, original.status, headers)
  return { response, outcome }
}
