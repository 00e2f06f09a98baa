import { Body } from '../../http/body.ts'
import { toResponse } from '../../http/messages.ts'

/** The longest delay that a timer accepts. A download may be slow, and it ends anyway if its visitor disconnects. */
const NO_TIMEOUT = 2 ** 31 - 1

/**
 * Next.js drops the Content-Length of a route handler's response, and a Range cannot be answered without it.
 * This measures a file that takes ranges. One of more than `maxBytes` is left as it is, and so sent whole.
 */
export async function withLength(file: Response, maxBytes: number): Promise<Response> {
  const { status, headers } = file
  if (status !== 200 || !file.body || headers.get('accept-ranges') !== 'bytes' || headers.has('content-length'))
    return file
  const body = new Body(file)
  const bytes = await body.read({ maxBytes, timeout: NO_TIMEOUT }).catch(() => undefined)
  const response = toResponse(body.replay())
  if (bytes) response.headers.set('content-length', String(bytes.length))
  return response
}
