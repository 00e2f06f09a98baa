// Inlines a page's styles and images, so that the report can show the page offline. This does not sanitise it: the
// report's sandbox and its Content-Security-Policy make it safe.
import { webUrl } from '../http/url.ts'
import { BROWSER } from './clients.ts'
import type { Fetcher } from './fetcher.ts'
import type { Reply } from './reply.ts'
import { attributeOf } from './tags.ts'

const MAX_HTML_CHARACTERS = 500_000
const MAX_ASSETS = 24
const MAX_ASSET_BYTES = 750_000

const SCRIPT = /<script\b[\s\S]*?(?:<\/script\s*>|$)/gi
const LOADING_TAG = /<(link|img|base|source|iframe)\b[^<>]*>/gi
const IMPORT = /@import\s*(?:url\(\s*)?["']?([^"'()\s;]{1,500})["']?\s*\)?\s*;/gi

/** `String.replace` with an asynchronous replacer. */
async function replaceEach(
  text: string,
  pattern: RegExp,
  replace: (match: RegExpMatchArray) => Promise<string>,
): Promise<string> {
  const replacements: string[] = []
  for (const match of text.matchAll(pattern)) replacements.push(await replace(match))
  let at = 0
  return text.replace(pattern, () => replacements[at++] ?? '')
}

/** Returns a function that makes a page's preview. Each asset is fetched once, and only from the audited origin. */
export function createPreviews(fetcher: Fetcher): (page: Reply) => Promise<string> {
  const fetched = new Map<string, Promise<Reply>>()
  return (page) => {
    let assetsLeft = MAX_ASSETS
    let bytesLeft = MAX_ASSET_BYTES

    async function load(reference: string | undefined, base: URL, type: RegExp): Promise<Reply | undefined> {
      const url = reference ? webUrl(reference, base.href) : undefined
      if (url?.origin !== fetcher.origin || assetsLeft-- <= 0) return undefined
      const pending = fetched.get(url.href) ?? fetcher.get(url, BROWSER)
      fetched.set(url.href, pending)
      const asset = await pending
      if (asset.problem || !type.test(asset.type) || asset.bytes.length > bytesLeft) return undefined
      bytesLeft -= asset.bytes.length
      return asset
    }

    async function styles(reference: string | undefined, base: URL): Promise<string> {
      const sheet = await load(reference, base, /^text\/css$/)
      return sheet ? replaceEach(sheet.text, IMPORT, ([, imported]) => styles(imported, sheet.url)) : ''
    }

    async function inline([tag = '', name = '']: RegExpMatchArray): Promise<string> {
      if (name.toLowerCase() === 'img') {
        const source = attributeOf(tag, 'src')
        if (source?.startsWith('data:')) return tag
        const image = await load(source, page.url, /^image\/[\w.+-]+$/)
        const rest = tag.slice('<img'.length).replace(/\s(src|srcset)(?=\s*=)/gi, ' data-$1')
        return image ? `<img src="data:${image.type};base64,${image.bytes.toString('base64')}"${rest}` : `<img${rest}`
      }
      if (attributeOf(tag, 'rel')?.toLowerCase() !== 'stylesheet') return ''
      const css = await styles(attributeOf(tag, 'href'), page.url)
      return `<style media="${attributeOf(tag, 'media')?.replace(/[<>"]/g, '') ?? 'all'}">${css.replaceAll('</', '<\\/')}</style>`
    }

    const html = page.text.replace(SCRIPT, '').slice(0, MAX_HTML_CHARACTERS)
    // The sandbox allows no new windows, so with this target a click on a link does nothing.
    return replaceEach(html, LOADING_TAG, inline).then((whole) => `<base target="_blank">${whole}`)
  }
}
