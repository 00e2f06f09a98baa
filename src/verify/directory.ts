import { type Fetch, fetchDirectory } from './fetch-directory.ts'
import { freshnessOf, MIN_REFRESH_INTERVAL, retryDelay } from './freshness.ts'
import { importKeys, type KeySet, type VerificationKey } from './keys.ts'
import { Rejection } from './verification.ts'

/** Gives the key with this `keyid`, or rejects with the reason why there is none. */
export type KeyFinder = (keyId: string) => Promise<VerificationKey>

export type DirectorySettings = { fetch: Fetch; now: () => number; timeoutMs: number }

type CachedKeys = { keys: KeySet; headers: Headers; freshUntil: number; usableUntil: number }

/**
 * Finds keys in the directory at `url`. A client's request can trigger a fetch, but cannot choose its URL or its rate.
 */
export function directoryKeys(url: string, byLabel: boolean, { fetch, now, timeoutMs }: DirectorySettings): KeyFinder {
  let copy: CachedKeys | undefined
  let failures = 0
  let nextFetch = -Infinity
  let pending: Promise<void> | undefined

  async function refresh(): Promise<void> {
    const answer = await fetchDirectory(url, copy?.headers, fetch, timeoutMs)
    if (answer.outcome === 'keys') keep(await importKeys(answer.jwks, byLabel), answer.headers)
    else if (answer.outcome === 'unchanged' && copy) keep(copy.keys, revalidated(copy.headers, answer.headers))
    else nextFetch = now() + retryDelay(++failures, answer.headers?.get('retry-after'), now())
    pending = undefined
  }

  function keep(keys: KeySet, headers: Headers): void {
    const { lifetime, grace } = freshnessOf(headers, now())
    const freshUntil = now() + lifetime
    copy = { keys, headers, freshUntil, usableUntil: freshUntil + grace }
    failures = 0
  }

  return async (keyId: string): Promise<VerificationKey> => {
    if (!copy?.keys.has(keyId) || now() >= copy.freshUntil) {
      if (now() >= nextFetch) {
        nextFetch = now() + MIN_REFRESH_INTERVAL
        pending = refresh()
      }
      if (pending) await settledWithin(pending, timeoutMs)
    }
    const key = copy && now() < copy.usableUntil ? copy.keys.get(keyId) : undefined
    if (key) return key
    throw new Rejection(failures > 0 || pending ? 'directory-unavailable' : 'unknown-key')
  }
}

/** A 304 updates the stored headers (RFC 9111, section 4.3.4), and the old response's Age and Date no longer apply. */
function revalidated(stored: Headers, update: Headers): Headers {
  const headers = new Headers(stored)
  headers.delete('age')
  headers.delete('date')
  for (const [name, value] of update) headers.set(name, value)
  return headers
}

/**
 * Waits for a shared fetch, with a timeout for each request. The fetch may never settle: an edge platform cancels it
 * together with the request that began it, and an injected `fetch` may ignore its signal.
 */
function settledWithin(work: Promise<void>, timeoutMs: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, timeoutMs)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
