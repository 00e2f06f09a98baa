/** The part of `fetch` that the verifier uses. */
export type Fetch = (url: string, init: RequestInit) => Promise<Response>

/** A directory's answer. `jwks` is absent when it is `unchanged` or has `failed`. */
export type DirectoryAnswer =
  | { outcome: 'keys'; headers: Headers; jwks: unknown[] }
  | { outcome: 'unchanged'; headers: Headers }
  | { outcome: 'failed'; headers?: Headers }

/** Counted after decompression. */
const MAX_BYTES = 64 * 1024
const MAX_KEYS = 64

/** Requests a key set, conditionally when `previous` has validators. It follows no redirect and never rejects. */
export async function fetchDirectory(
  url: string,
  previous: Headers | undefined,
  fetch: Fetch,
  timeoutMs: number,
): Promise<DirectoryAnswer> {
  try {
    const response = await fetch(url, {
      headers: requestHeaders(previous),
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    })
    const { status, headers } = response
    if (status !== 200 || response.redirected) {
      response.body?.cancel().catch(() => {})
      return { outcome: status === 304 && !response.redirected ? 'unchanged' : 'failed', headers }
    }
    const { keys } = JSON.parse(await boundedText(response))
    return Array.isArray(keys) ? { outcome: 'keys', headers, jwks: keys.slice(0, MAX_KEYS) } : { outcome: 'failed' }
  } catch {
    return { outcome: 'failed' }
  }
}

function requestHeaders(previous: Headers | undefined): Record<string, string> {
  const etag = previous?.get('etag')
  const modified = previous?.get('last-modified')
  return {
    accept: 'application/http-message-signatures-directory+json, application/json;q=0.9',
    ...(etag && { 'if-none-match': etag }),
    ...(modified && { 'if-modified-since': modified }),
  }
}

async function boundedText(response: Response): Promise<string> {
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      size += chunk.byteLength
      if (size > MAX_BYTES) controller.error(new RangeError('the directory is too large'))
      else controller.enqueue(chunk)
    },
  })
  return new Response(response.body?.pipeThrough(limit)).text()
}
