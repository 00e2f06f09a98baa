import { UNKNOWN_ORIGIN } from '../../page/page-text.ts'
import type { Api } from './fields.ts'
import type { Operation } from './operations.ts'
import { placeholder, sampleOf, statedExample } from './samples.ts'
import { authorizationOf, waysOf } from './security.ts'
import { type Fields, isObject, jsonOf, objectOf, plainValue, valueText } from './values.ts'

const SEPARATORS: Readonly<Record<string, string>> = { spaceDelimited: ' ', pipeDelimited: '|', tabDelimited: '\t' }
/** If the description's example is longer than this, one with only the required fields is made instead. */
const MAX_EXAMPLE = 2000

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`
const encoded = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, '')).replace(/%2C/g, ',')

/** A server's URL without a trailing slash. A relative one is on the site that has the description. */
export function serverUrl({ description, origin }: Api, { url, variables }: Fields): string {
  const filled = (valueText(url) || '/').replace(/\{([^{}]*)\}/g, (_, name: string) => {
    return valueText(objectOf(objectOf(variables)[name]).default) || placeholder(name)
  })
  const isRelative = /^\.|^[\w-]+(?:\/|$)/.test(filled) && filled === valueText(url)
  const base = filled.startsWith('//') ? 'https:' : filled.startsWith('/') ? origin : ''
  return (isRelative ? new URL(filled, UNKNOWN_ORIGIN + description.path).href : base + filled).replace(/\/+$/, '')
}

/** The media types of a body with what each holds, JSON first. */
export function mediaOf({ description }: Api, { content }: Fields): [string, Fields][] {
  return Object.entries(objectOf(content))
    .map(([type, media]): [string, Fields] => [type, description.follow(media)])
    .sort(([a], [b]) => Number(/json/.test(b)) - Number(/json/.test(a)))
}

/** How the values of a list are joined in a parameter; undefined when the parameter is repeated for each. */
export function separatorOf({ style, explode, in: place }: Fields): string | undefined {
  const isRepeated = (place === 'query' || place === 'cookie') && (explode ?? (style ?? 'form') === 'form')
  return isRepeated ? undefined : (SEPARATORS[valueText(style)] ?? ',')
}

function pairsOf(parameter: Fields, value: unknown): [string, string][] {
  const name = valueText(parameter.name)
  if (parameter.content || typeof value !== 'object' || value instanceof Date) return [[name, plainValue(value)]]
  const separator = separatorOf(parameter)
  const isDeep = parameter.style === 'deepObject'
  const entries = Object.entries(value ?? {}).map(([key, each]): [string, string] => [key, plainValue(each)])
  if (isDeep) return entries.map(([key, each]) => [`${name}[${key}]`, each])
  if (separator) return [[name, entries.flatMap((entry) => (isObject(value) ? entry : entry[1])).join(separator)]]
  return isObject(value) ? entries : entries.map(([, each]) => [name, each])
}

function bodyArguments(api: Api, body: Fields): string[] {
  const [type, media] = mediaOf(api, body)[0] ?? []
  if (!type || !media) return []
  const schema = api.schemas.of(media.schema)
  const stated = statedExample(api, media)
  const value = stated != null && jsonOf(stated).length <= MAX_EXAMPLE ? stated : sampleOf(api, schema, 'body')
  const encoding = objectOf(media.encoding)
  const fields = Object.entries(objectOf(value))
  if (type.startsWith('multipart/')) {
    return fields.map(([name, each]) => {
      const { format, contentMediaType } = api.schemas.innermost(
        api.schemas.of(schema.shape.properties.get(name)),
      ).keywords
      const isFile = format === 'binary' || contentMediaType
      return isFile ? `-F ${quoted(`${name}=@FILE`)}` : `--form-string ${quoted(`${name}=${plainValue(each)}`)}`
    })
  }
  if (type.includes('x-www-form-urlencoded')) {
    const pairs = fields.flatMap(([name, each]) => pairsOf({ ...objectOf(encoding[name]), name, in: 'query' }, each))
    return pairs.map((pair) => `--data-urlencode ${quoted(pair.join('='))}`)
  }
  const isJson = /json|^\*\/\*/.test(type) && schema.keywords.format !== 'binary'
  const isWritten =
    typeof stated === 'string' && schema.keywords.format !== 'binary' && (!isJson || /^\s*[[{]/.test(stated))
  const text = isWritten ? stated : isJson ? jsonOf(value, 2) : undefined
  const header = `-H ${quoted(`Content-Type: ${isJson && type.includes('*') ? 'application/json' : type}`)}`
  return [header, text === undefined ? '--data-binary @FILE' : `--data-raw ${quoted(text)}`]
}

/** A curl command that calls the operation with everything that it requires. */
export function curlOf(api: Api, operation: Operation): string {
  const { method, parameters, body, servers } = operation
  const sent = new Map<unknown, [string, string][]>(['path', 'query', 'header', 'cookie'].map((place) => [place, []]))
  for (const parameter of parameters.filter((each) => each.required === true || each.in === 'path')) {
    const schema = api.schemas.of(parameter.schema ?? mediaOf(api, parameter)[0]?.[1].schema)
    const name = valueText(parameter.name)
    const isId = parameter.in === 'path' && !schema.keywords.enum && schema.keywords.example === undefined
    const value = statedExample(api, parameter) ?? (isId ? placeholder(name) : sampleOf(api, schema, name))
    sent.get(parameter.in)?.push(...pairsOf(parameter, value))
  }
  const extra: string[] = []
  for (const { scheme } of waysOf(api.description, operation)?.find(({ length }) => length > 0) ?? []) {
    const word = authorizationOf(scheme)
    if (word === 'Basic' || word === 'Digest')
      extra.push(`${word === 'Digest' ? '--digest ' : ''}-u 'USERNAME:PASSWORD'`)
    else if (word) sent.get('header')?.push(['Authorization', `${word} YOUR_TOKEN`])
    else if (scheme.type === 'apiKey') sent.get(scheme.in)?.push([valueText(scheme.name), 'YOUR_API_KEY'])
    else if (scheme.type === 'mutualTLS') extra.push('--cert CERTIFICATE_FILE')
  }
  const values = new Map(sent.get('path'))
  // A fragment only tells apart operations that share a path.
  const path = operation.path
    .replace(/#.*/, '')
    .replace(/\{([^{}]*)\}/g, (_, name: string) => encoded(values.get(name) ?? placeholder(name)))
  const query = sent
    .get('query')
    ?.map((pair) => pair.map(encoded).join('='))
    .join('&')
  const cookies = sent
    .get('cookie')
    ?.map((pair) => pair.join('='))
    .join('; ')
  const url = serverUrl(api, servers[0] ?? {}) + path + (query ? `${path.includes('?') ? '&' : '?'}${query}` : '')
  const verb = method === 'HEAD' ? '--head ' : method === 'GET' && !body ? '' : `-X ${method.replace(/[^\w-]/g, '')} `
  return [
    `curl ${verb}${quoted(url)}`,
    ...(sent.get('header') ?? []).map((pair) => `-H ${quoted(pair.join(': '))}`),
    ...(cookies ? [`-b ${quoted(cookies)}`] : []),
    ...extra,
    ...(body ? bodyArguments(api, body) : []),
  ].join(' \\\n  ')
}
