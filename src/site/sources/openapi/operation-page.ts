// The page of one operation: all that a correct call needs.
import { webUrl } from '../../../http/url.ts'
import { escapeInline } from '../../../markdown/escape.ts'
import { fencedBlock } from '../../../markdown/write/fences.ts'
import { clip, markdownLink } from '../../text.ts'
import { curlOf, mediaOf, separatorOf, serverUrl } from './curl.ts'
import { type Api, type Direction, FieldList } from './fields.ts'
import { type Operation, operationsIn, PLACES } from './operations.ts'
import { statedExample } from './samples.ts'
import { authenticationText } from './security.ts'
import { type Fields, jsonOf, objectOf, valueText } from './values.ts'
import { blocks, code, itemProse, prose, section } from './wording.ts'

export const signatureOf = ({ method, path }: Operation): string => `${method} ${path}`

export const operationTitleOf = (operation: Operation): string =>
  clip(valueText(operation.fields.summary), 120) || valueText(operation.fields.operationId) || signatureOf(operation)

export function externalDocsOf({ externalDocs }: Fields): string {
  const url = webUrl(valueText(objectOf(externalDocs).url))
  return url ? `See also: ${markdownLink(valueText(objectOf(externalDocs).description) || url.href, url.href)}` : ''
}

/** A parameter or a response's header. */
function parameterItem(api: Api, list: FieldList, name: string, parameter: Fields): string {
  const [type, media] = mediaOf(api, parameter)[0] ?? []
  const { keywords, shape } = api.schemas.of(parameter.schema ?? media?.schema)
  const own = {
    description: parameter.description,
    deprecated: parameter.deprecated,
    example: statedExample(api, parameter),
  }
  const schema = {
    shape,
    keywords: { ...keywords, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value)) },
  }
  const separator = separatorOf(parameter)
  const joined = separator ? `joined by ${code(jsonOf(separator))}` : 'repeated for each value'
  const style = valueText(parameter.style).replace(/^(?:form|simple|\w+Delimited)$/, '')
  return list.item(code(name), name, schema, [
    (parameter.required === true || parameter.in === 'path') && 'required',
    type ? `as ${code(type)}` : style ? `style ${code(style)}` : Boolean(keywords.items) && joined,
  ])
}

function parametersText(api: Api, { parameters }: Operation): string {
  const list = new FieldList(api, 'request')
  return blocks(
    ...[...new Set([...PLACES, ...parameters.map((each) => valueText(each.in))])].map((place) => {
      const items = parameters
        .filter((each) => each.in === place)
        .map((each) => parameterItem(api, list, valueText(each.name), each))
      return items.length > 0 && `In the ${escapeInline(place)}:\n\n${items.join('\n')}`
    }),
  )
}

/** Each schema of a body or a response once, with the media types that have it. */
function contentText(api: Api, holder: Fields, direction: Direction): string {
  const groups = new Map<string, { types: string[]; media: Fields }>()
  for (const [type, media] of mediaOf(api, holder)) {
    const key = jsonOf(media.schema ?? media.itemSchema)
    groups.set(key, { types: [...(groups.get(key)?.types ?? []), type], media })
  }
  const texts = [...groups.values()].map(({ types, media }) => {
    const names = types.map(code).join(' or ')
    const node = media.schema ?? media.itemSchema
    if (!node) return `${names}.`
    const { type, notes, fields } = new FieldList(api, direction).body(api.schemas.of(node))
    return blocks(`${names}: ${media.schema ? '' : 'a stream, each item '}${type}. ${notes}`.trimEnd(), fields)
  })
  return blocks(...texts)
}

function requestText(api: Api, { body }: Operation): string {
  return body
    ? blocks(
        `${body.required === true ? 'Required' : 'Optional'}. ${itemProse(body.description)}`.trimEnd(),
        contentText(api, body, 'request'),
      )
    : ''
}

function headersText(api: Api, { headers }: Fields): string {
  const list = new FieldList(api, 'response')
  const items = Object.entries(objectOf(headers)).map(([name, each]) =>
    parameterItem(api, list, name, api.description.follow(each)),
  )
  return items.length > 0 ? `Headers:\n\n${items.join('\n')}` : ''
}

function responsesText(api: Api, { responses }: Operation): [successes: string, errors: string] {
  const isError = (status: string): boolean => /^[45]/.test(status) || (status === 'default' && responses.length > 1)
  const list = new FieldList(api, 'response')
  const successes = responses.flatMap(([status, response]) =>
    isError(status)
      ? []
      : [
          `### ${escapeInline(status)}`,
          prose(response.description ?? response.summary, 4),
          contentText(api, response, 'response'),
          headersText(api, response),
        ],
  )
  const errors = responses
    .filter(([status]) => isError(status))
    .map(([status, response]) => {
      const label = status === 'default' ? 'Any other status' : code(status)
      const node = mediaOf(api, response)[0]?.[1].schema
      const headers = Object.keys(objectOf(response.headers)).map(code).join(', ')
      const description = `${itemProse(response.description)}${headers && ` Headers: ${headers}.`}`
      if (!node) return `- ${label}${description && `: ${description.replace(/\n(?=.)/g, '\n  ')}`}`
      const { keywords, shape } = api.schemas.of(node)
      return list.item(label, 'error', { shape, keywords: { ...keywords, description } }, [], true)
    })
  return [blocks(...successes), errors.join('\n')]
}

function callbacksText(api: Api, { fields }: Operation): string {
  const texts = Object.entries(objectOf(fields.callbacks)).flatMap(([name, items]) =>
    operationsIn(api.description, items, true).flatMap((callback) => [
      `### ${escapeInline(name)}`,
      `The API sends ${code(signatureOf(callback))}.`,
      prose(callback.fields.description ?? callback.fields.summary, 4),
      parametersText(api, callback),
      callback.body && contentText(api, callback.body, 'response'),
      callback.responses.length > 0 &&
        `Answer with ${callback.responses.map(([status]) => code(status)).join(' or ')}.`,
    ]),
  )
  return blocks(...texts)
}

/** `overview` is the link to the API's overview. */
export function operationPage(api: Api, operation: Operation, overview: string): string {
  const { fields, isWebhook, body, servers } = operation
  const [successes, errors] = responsesText(api, operation)
  const [title, signature, summary] = [
    operationTitleOf(operation),
    code(signatureOf(operation)),
    valueText(fields.summary),
  ]
  const server = serverUrl(api, servers[0] ?? {})
  const facts = [
    !isWebhook && `Base URL: ${code(server === api.origin ? `${server}/` : server)}.`,
    valueText(fields.operationId) && `Operation ID: ${code(fields.operationId)}.`,
    `Part of ${overview}.`,
    externalDocsOf(fields),
  ]
  return blocks(
    `# ${escapeInline(title)}`,
    isWebhook ? `A webhook: the API sends ${signature} to your server.` : signature,
    fields.deprecated === true && '**Deprecated.**',
    summary.length > title.length && prose(summary),
    prose(fields.description),
    facts.filter(Boolean).join(' '),
    section('Authentication', authenticationText(api.description, operation)),
    section('Parameters', parametersText(api, operation)),
    isWebhook
      ? section('Payload', body && contentText(api, body, 'response'))
      : section('Request body', requestText(api, operation)),
    section(isWebhook ? 'Your answer' : 'Responses', successes),
    section('Errors', errors),
    section('Callbacks', callbacksText(api, operation)),
    !isWebhook && section('Example', fencedBlock(curlOf(api, operation), 'sh')),
  )
}
