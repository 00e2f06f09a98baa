// Arranges a site that is given as HTML, as the indexer does.
import { arrange } from '../../src/site/editor/arrange.ts'
import { readForIndex } from '../../src/site/page/extract.ts'
import { finishAtOnce } from '../../src/site/turns.ts'

export const page = (
  title,
  { heading = title, body = `<p>All about ${heading}.</p>`, head = '', nav = '', lang = 'en' } = {},
) =>
  `<!doctype html><html lang="${lang}"><head><title>${title}</title>${head}</head><body>${nav}<main><h1>${heading}</h1>${body}</main></body></html>`

export const meta = (name, content) => `<meta name="${name}" content="${content}">`

/** A menu from items: a path, or `[label, ...items]` for a group. */
export function menu(...items) {
  const item = (each) =>
    Array.isArray(each) ? `<li>${each[0]}${list(each.slice(1))}` : `<li><a href="${each}">${each}x</a>`
  const list = (all) => `<ul>${all.map(item).join('')}</ul>`
  return `<nav>${list(items)}</nav>`
}

/** A site with a plain page at each path. */
export const pagesAt = (paths, options = {}) =>
  Object.fromEntries(paths.map((path) => [path, page(`Page${path}`, options)]))

export const read = (path, html) =>
  readForIndex({ path, html: Buffer.from(html), rootPath: '', roots: ['https://site.test'], collectNavigation: true })

export function arranged(site, isOrdered = false) {
  const readings = Object.entries(site).map(([path, html]) => ({ path, ...read(path, html) }))
  const pages = readings.map(({ path, summary }) => ({ path, ...summary }))
  const navigations = readings.flatMap(({ navigation }) => (navigation ? [JSON.parse(navigation)] : []))
  return finishAtOnce(arrange(JSON.parse(JSON.stringify(pages)), navigations, isOrdered))
}

/** Each entry as "path group > group" or "path (optional set)". */
export const outline = (site, isOrdered = false) =>
  arranged(site, isOrdered).entries.map(({ path, groups, optional }) =>
    `${path} ${optional ? `(${optional})` : groups.join(' > ')}`.trim(),
  )
