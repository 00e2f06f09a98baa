// Which files Apache's .htaccess files close to a stranger. A rule that cannot be worked out here counts as a lock.
// The directives are described at https://httpd.apache.org/docs/2.4/howto/auth.html and /mod/mod_access_compat.html.
import { lastSegment } from '../../../site/paths.ts'

/** What one group of directives says. A later group replaces only the fields that it sets. */
interface Access {
  /** From `Require`. */
  needsLogin?: boolean
  /** From `Order`, `Allow` and `Deny`. */
  hosts?: { deniesByDefault?: boolean; allowsAll?: boolean; deniesAll?: boolean }
  /** From `Satisfy`. */
  needsOnlyOne?: boolean
}

/** A `<Files>`, `<FilesMatch>` or `<If>` block. */
interface HtaccessBlock {
  readonly access: Access
  /** Undefined if that depends on more than the file's name. */
  applies(name: string): boolean | undefined
}

export interface Htaccess {
  readonly access: Access
  readonly blocks: readonly HtaccessBlock[]
}

const URI_CONDITION = /^%\{REQUEST_URI\}\s*=~\s*(?:m([^\w\s])|(\/))(.*)(?:\1\2)(i?)$/

export function parseHtaccess(text: string): Htaccess {
  const top: HtaccessBlock = { access: {}, applies: () => true }
  const blocks: HtaccessBlock[] = []
  const open = [top]
  for (const line of text.replace(/\\(?:\r\n?|\n)/g, ' ').split(/[\r\n]+/)) {
    const [, bracket, word = '', rest = ''] = /^(<\/?)?(\w+)\s*(.*)$/.exec(line.trim()) ?? []
    const current = open.at(-1) ?? top
    if (bracket === '</') open.pop()
    else if (bracket) {
      const applies = conditionOf(word.toLowerCase(), rest.replace(/>[^>]*$/, '').trim())
      const block = applies && { access: {}, applies: (name: string) => both(current.applies(name), applies(name)) }
      if (block) blocks.push(block)
      open.push(block ?? current)
    } else addDirective(current.access, word.toLowerCase(), rest.toLowerCase().replace(/["']/g, ''))
  }
  return { access: top.access, blocks }
}

const both = (a?: boolean, b?: boolean): boolean | undefined => (a === false || b === false ? false : a && b)
const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, '$2')

/** Undefined for a block whose directives count as if they stood outside it, such as `<IfModule>`. */
function conditionOf(tag: string, argument: string): HtaccessBlock['applies'] | undefined {
  const namesGet = /\bGET\b/i.test(argument)
  if (tag === 'limit' || tag === 'limitexcept') return namesGet === (tag === 'limit') ? undefined : () => false
  if (tag === 'files' || tag === 'filesmatch') {
    const pattern = unquoted(argument.replace(/^~\s*/, ''))
    const test = tester(tag === 'files' && !argument.startsWith('~') ? wildcardSource(pattern) : pattern)
    return (name) => test(lastSegment(name))
  }
  if (tag !== 'if' && tag !== 'elseif' && tag !== 'else') return undefined
  const [, , , source, flag] = (!/&&|\|\|/.test(argument) && URI_CONDITION.exec(unquoted(argument))) || []
  if (source === undefined) return () => undefined
  const test = tester(flag ? `(?i)${source}` : source)
  return (name) => test(name) || test(name.replace(/(?<=\/)index\.html?$/, ''))
}

function wildcardSource(pattern: string): string {
  const escaped = pattern.replace(/[.+^${}()|\\]/g, '\\$&').replaceAll('[!', '[^')
  return `^${escaped.replaceAll('*', '.*').replaceAll('?', '.')}$`
}

/** The answer is undefined for an expression that JavaScript cannot read, or would read in another way. */
function tester(source: string): (text: string) => boolean | undefined {
  if (/\[:\w+:\]|\\[AZzQ]/.test(source)) return () => undefined
  try {
    const expression = new RegExp(
      source.replaceAll('(?i)', '').replaceAll('(?i:', '(?:'),
      source.includes('(?i') ? 'i' : '',
    )
    return (text) => expression.test(text)
  } catch {
    return () => undefined
  }
}

function addDirective(access: Access, name: string, value: string): void {
  if (name === 'require') access.needsLogin ||= !/^(?:all\s+granted|not\s|method\s.*\bget\b)/.test(value)
  if (name === 'satisfy') access.needsOnlyOne = value.startsWith('any')
  if (name !== 'order' && name !== 'allow' && name !== 'deny') return
  access.hosts ??= {}
  if (name === 'order') access.hosts.deniesByDefault = !value.startsWith('deny')
  else access.hosts[name === 'allow' ? 'allowsAll' : 'deniesAll'] ||= /^from\s+all\b/.test(value)
}

function isClosed({ needsLogin = false, hosts = {}, needsOnlyOne }: Access): boolean {
  const { deniesByDefault, allowsAll, deniesAll = false } = hosts
  const refusesHost = deniesByDefault ? deniesAll || !allowsAll : deniesAll && !allowsAll
  // `Satisfy any` alone opens a page in Apache, but the server's own configuration may hold the `Deny` that goes with it.
  if (needsOnlyOne && allowsAll && !refusesHost) return false
  return needsLogin || refusesHost
}

/** Whether a stranger is refused a file. `files` are those of its folder and the folders above, outermost first. */
export function htaccessLocks(files: readonly Htaccess[], name: string): boolean {
  let access: Access = Object.assign({}, ...files.map((file) => file.access))
  // Apache applies the blocks of all folders after the plain directives of all folders.
  for (const block of files.flatMap(({ blocks }) => blocks)) {
    const merged = { ...access, ...block.access }
    if (block.applies(name) ?? isClosed(merged)) access = merged
  }
  return isClosed(access)
}
