import { Parser } from 'htmlparser2'
import MarkdownIt from 'markdown-it'
import { htmlToMarkdown } from '../../src/markdown/index.ts'

const reader = new MarkdownIt({ html: true })
const SAME: Record<string, string> = { s: 'del', b: 'strong', i: 'em' }
const BLOCK_EDGE = / ?(<\/?(?:p|h\d|ul|ol|li|blockquote|hr|br|pre|table|thead|tbody|tr|td|th)\b[^>]*>) ?/g

export const convert = (html, options?) => htmlToMarkdown(html, options).replace(/\n$/, '')

export const page = (body, head = '') => `<!doctype html><html><head>${head}</head><body>${body}</body></html>`

export const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`)

/** The HTML that a Markdown reader makes of our Markdown. */
export const readBack = (html) => reader.render(htmlToMarkdown(html))

/** HTML's elements and text, without the differences that no reader could see. */
export function structure(html) {
  const open = []
  let result = ''
  const isSkipped = (name) => name === 'p' && open.at(-1) === 'li'
  new Parser({
    onopentag(name, attributes) {
      const kept = ['href', 'src', 'alt', 'start'].filter((key) => attributes[key])
      const spelled = kept.map((key) => ` ${key}=${attributes[key].replace(/(?:%[0-9a-f]{2})+/gi, decodeURIComponent)}`)
      result += isSkipped(name) ? ' ' : `<${SAME[name] ?? name}${spelled.join('')}>`
      open.push(name)
    },
    ontext(text) {
      result += open.includes('pre') ? encodeURIComponent(text) : text.replace(/\s+/g, ' ').replaceAll('<', '&lt;')
    },
    onclosetag(name) {
      open.pop()
      result += isSkipped(name) ? ' ' : `</${SAME[name] ?? name}>`
    },
  }).end(html)
  return result
    .replace(/ +/g, ' ')
    .replace(BLOCK_EDGE, '$1')
    .replace(/(?<=<pre><code>)(?:%0A|%20)*(?:%0A)|(?:%0A(?:%20)*)+(?=<\/code><\/pre>)/g, '')
    .trim()
}
