import { listMembers, splitUnquoted } from './header-list.ts'
import { MAX_HEADER_LENGTH } from './headers.ts'

/** The quality, from 0 to 1, that a client gives each representation. */
export type AcceptQualities = { markdown: number; html: number }

const WEIGHT = /^\s*q\s*=(.*)/is

/**
 * Reads the qualities of Markdown and HTML from an Accept header (RFC 9110, section 12.5.1). Returns `undefined` unless
 * Markdown is named, because a wildcard is not a request for it.
 */
export function readAccept(accept: string | null | undefined): AcceptQualities | undefined {
  if (!accept || !/markdown/i.test(accept.slice(0, MAX_HEADER_LENGTH))) return undefined

  const qualities = new Map<string, number>()
  for (const member of listMembers(accept)) {
    const [range = '', ...parameters] = splitUnquoted(member, ';')
    const type = range.trim().toLowerCase()
    qualities.set(type, Math.max(qualities.get(type) ?? 0, quality(parameters)))
  }

  const standard = qualities.get('text/markdown')
  const legacy = qualities.get('text/x-markdown')
  if (standard === undefined && legacy === undefined) return undefined
  const html = qualities.get('text/html') ?? qualities.get('text/*') ?? qualities.get('*/*') ?? 0
  return {
    markdown: Math.max(standard ?? 0, legacy ?? 0),
    html: Math.max(html, qualities.get('application/xhtml+xml') ?? 0),
  }
}

/** A weight that is not a number is ignored, and one out of range is clamped. */
function quality(parameters: readonly string[]): number {
  for (const parameter of parameters) {
    const weight = WEIGHT.exec(parameter)?.[1]
    if (weight === undefined) continue
    const value = Number.parseFloat(weight.replace('"', ''))
    return Number.isNaN(value) ? 1 : Math.min(1, Math.max(0, value))
  }
  return 1
}
