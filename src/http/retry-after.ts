/** The wait that a Retry-After header asks for, or 0. RFC 9110, section 10.2.3, allows seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number {
  const value = header?.trim() ?? ''
  return /^\d+$/.test(value) ? 1000 * Number(value) : Math.max(0, Date.parse(value) - Date.now() || 0)
}
