import { isUtf8 } from 'node:buffer'
import { lookup } from 'mrmime'
import type { SiteFile } from '../folder/folder.ts'

/** Types that mrmime lacks. */
const TYPES: Record<string, string> = {
  ico: 'image/x-icon',
  eot: 'application/vnd.ms-fontobject',
  tar: 'application/x-tar',
}

/** A charset in the header would override a page's own, so HTML gets one only if it is certainly UTF-8. */
export function typeOf({ name }: SiteFile, bytes?: Buffer): string {
  const extension = name.slice(name.lastIndexOf('.') + 1).toLowerCase()
  const type = lookup(extension) ?? (Object.hasOwn(TYPES, extension) ? TYPES[extension] : undefined)
  if (typeof type !== 'string') return 'application/octet-stream'
  const isHtml = type === 'text/html'
  const declaresOther = isHtml && /charset\s*=\s*["']?(?!["'\s]|utf-?8)/i.test(bytes?.toString('latin1', 0, 1024) ?? '')
  return type.startsWith('text/') && (bytes ? isUtf8(bytes) : !isHtml) && !declaresOther
    ? `${type}; charset=utf-8`
    : type
}
