// What differs between the places where Next.js runs this code.
import responseClass from './next-response.cts'
import type { NextResponse } from './types.ts'

/** Next.js writes the value in when it bundles the app, so it is known before any request. */
export const basePath = (): string => process.env.__NEXT_BASE_PATH ?? ''

/** A NextResponse, or without Next.js a Response. */
export function nextResponse(body: BodyInit | null, init: ResponseInit): NextResponse {
  return new (responseClass as unknown as typeof Response)(body, init) as NextResponse
}
