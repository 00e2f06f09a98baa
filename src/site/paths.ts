// How a page's path and its `.md` URL map to each other. Paths are percent-encoded.

export { pageIdentity } from '../search/page-identity.ts'

/** The `.md` URL that names exactly this page, also where `/a.html` stands beside a folder `/a/`. */
export function markdownPath(page: string): string {
  // `/sitemap.md` is the site index.
  if (page === '/sitemap') return '/sitemap.html.md'
  return page.endsWith('/') ? `${page}index.md` : `${page}.md`
}

/** The `.md` URL of a page in a folder, where `a.md` is the file beside `a.html`. */
export function siblingMarkdownPath(page: string): string {
  return markdownPath(page.replace(/\.html$/, ''))
}

/** The pages that a `.md` path can stand for, in the order in which to try them. */
export function pageCandidates(path: string): string[] {
  const stem = path.slice(0, -'.md'.length)
  const name = lastSegment(stem)
  const folder = stem.slice(0, stem.length - name.length)
  const folderPages = folder === '/' ? [folder] : [folder, folder.slice(0, -1)]
  if (name === '') return folderPages
  if (name === 'index') return [...folderPages, stem, `${stem}.html`]
  if (name === 'index.html') return [...folderPages, stem]
  if (name.endsWith('.html')) return [stem, stem.slice(0, -'.html'.length)]
  return [stem, `${stem}/`, `${stem}.html`]
}

/** A request's target, parsed. It is joined as text, so that `//a` stays a path. */
export function parseTarget(target: string): URL {
  return new URL(`http://site.invalid${target}`)
}

export function pathAndQuery({ pathname, search }: URL): string {
  return pathname + search
}

export function splitQuery(target: string): { path: string; search: string } {
  const at = target.indexOf('?')
  return at < 0 ? { path: target, search: '' } : { path: target.slice(0, at), search: target.slice(at) }
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The path as a person reads it; a malformed escape leaves it as it is. */
export function decodePath(path: string): string {
  try {
    return path.includes('%') ? decodeURIComponent(path) : path
  } catch {
    return path
  }
}

// Lists the extensions that are not pages, because pages have dots too: /release/1.2, /library/os.path, /docs/next.js.
const FILE_EXTENSION =
  /\.(?:7z|apk|atom|avif|bin|bz2|css|csv|deb|dmg|docx?|eot|epub|exe|gif|gz|ico|iso|jar|jpe?g|json|m4a|map|md|mjs|mov|mp[34]|msi|ogg|otf|pdf|png|pptx?|rpm|rss|svg|tar|tgz|ttf|txt|wasm|wav|web[mp]|whl|woff2?|xlsx?|xml|xz|zip)$/i

/** False for a path that ends as images, archives and data files do. */
export function mayBePage(path: string): boolean {
  return !FILE_EXTENSION.test(path.slice(-8))
}

/** The host that most of these URLs have: on a preview, sitemaps and indexes name the production host. */
export function mainHost(urls: readonly URL[]): string | undefined {
  const counts = new Map<string, number>()
  for (const { host } of urls) counts.set(host, (counts.get(host) ?? 0) + 1)
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0]
}

/** A file's name as a URL path, in the spelling that the URL parser keeps. */
export function encodePath(name: string): string {
  return encodeURI(name).replace(/[?#]/g, encodeURIComponent)
}
