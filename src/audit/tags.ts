import { decodeHTMLAttribute } from 'entities/decode'
import { webUrl } from '../http/url.ts'
import type { Reply } from './reply.ts'

/** Returns the decoded value of an attribute in a start tag. */
export function attributeOf(tag: string, name: string): string | undefined {
  const [, double, single, bare] =
    new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, 'i').exec(tag) ?? []
  const value = double ?? single ?? bare
  return value && decodeHTMLAttribute(value)
}

/** The Markdown that the page links to, in a Link header or a `<link>`. */
export function markdownLinkOf({ url, headers, text }: Reply): URL | undefined {
  const isAlternate = (link: string): boolean => /\balternate\b/i.test(link) && /text\/(x-)?markdown/i.test(link)
  const inHeader = `${headers.link ?? ''}`.match(/<[^<>]*>[^<]*/g)?.find(isAlternate)
  const tag = text.match(/<link\s[^<>]*>/gi)?.find(isAlternate)
  const reference = inHeader?.slice(1, inHeader.indexOf('>')) ?? (tag && attributeOf(tag, 'href'))
  return reference ? webUrl(reference, url.href) : undefined
}
