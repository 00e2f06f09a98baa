// The text of `--log-format`, taken apart into variables and the text between them:
// https://nginx.org/en/docs/http/ngx_http_log_module.html#log_format, https://httpd.apache.org/docs/2.4/mod/mod_log_config.html

import { plainName } from './field-names.ts'

/** `name` is a variable's plain name, and `spaces` the number of spaces that its value always holds. */
export type LogFormatPart = { readonly text: string } | { readonly name: string; readonly spaces: number }

const NGINX_VARIABLE = /\$(?:\{(\w+)\}|(\w+))/g
const APACHE_VARIABLE = /%!?[\d,]*[<>]?(?:\{([^}]*)\})?[<>]?(\^t[io]|[a-zA-Z%])/g

const APACHE_NAMES: Readonly<Record<string, string>> = {
  a: 'clientip',
  h: 'remotehost',
  m: 'method',
  q: 'query',
  r: 'line',
  s: 'status',
  U: 'path',
  v: 'servername',
  V: 'host',
}

export function splitLogFormat(given: string): LogFormatPart[] {
  const format = withoutDirective(given.trim()).replace(/\\(["t])/g, (_, char) => (char === 't' ? '\t' : char))
  const isNginx = format.search(NGINX_VARIABLE) >= 0
  const parts: LogFormatPart[] = []
  let end = 0
  for (const match of format.matchAll(isNginx ? NGINX_VARIABLE : APACHE_VARIABLE)) {
    const [whole, first = '', second = ''] = match
    parts.push({ text: format.slice(end, match.index) })
    parts.push(...(isNginx ? nginxVariable(first || second) : apacheVariable(second, first)))
    end = match.index + whole.length
  }
  return [...parts, { text: format.slice(end) }].filter((part) => !('text' in part) || part.text !== '')
}

/** People paste the whole directive from their configuration, or nginx's several quoted pieces. */
function withoutDirective(text: string): string {
  const apache = /^LogFormat\s+"(.*)"[^"]*$/is.exec(text.replace(/\\\r?\n/g, ''))?.[1]
  if (apache !== undefined) return apache
  const pieces = text.replace(/^log_format\s+\S+\s+(?:escape=\w+\s+)?/, '')
  if (pieces === text && text[0] !== "'") return text
  return [...pieces.matchAll(/'([^']*)'|"((?:[^"\\]|\\.)*)"/g)].map(([, single, double]) => single ?? double).join('')
}

function nginxVariable(variable: string): LogFormatPart[] {
  return [{ name: plainName(variable), spaces: variable === 'time_local' ? 1 : 0 }]
}

function apacheVariable(letter: string, argument: string): LogFormatPart[] {
  if (letter === '%') return [{ text: '%' }]
  if (letter === 't') return apacheTime(argument.replace(/^(?:begin|end):?/, ''))
  const header = letter === 'i' ? argument : letter === 'o' ? `response ${argument}` : undefined
  return [{ name: header ? plainName(header) : (APACHE_NAMES[letter] ?? 'unused'), spaces: 0 }]
}

/** `%t`, or `%{…}t` with a unit such as `msec` or a format of strftime. */
function apacheTime(format: string): LogFormatPart[] {
  if (format === '') return [{ text: '[' }, { name: 'timelocal', spaces: 1 }, { text: ']' }]
  const hasDate = /%[FdY]|^[mu]?sec$/.test(format)
  const hasClock = /%[TH]|^[mu]?sec$/.test(format)
  const name = hasDate && hasClock ? 'timestamp' : hasDate ? 'date' : hasClock ? 'time' : 'unused'
  return [{ name: format === '%s' ? 'timestamp' : name, spaces: format.split(' ').length - 1 }]
}
