// The operations of a description, in the terms of OpenAPI 3 whichever version it has.
import type { Description } from './description.ts'
import { entriesOf, type Fields, listOf, objectOf, valueText } from './values.ts'

export interface Operation {
  /** The HTTP method, in upper case. */
  readonly method: string
  /** The URL path. For a webhook it is the name, and for a callback the URL's expression. */
  readonly path: string
  readonly isWebhook: boolean
  readonly fields: Fields
  /** Each has its type under `schema` or `content`. */
  readonly parameters: readonly Fields[]
  readonly body?: Fields
  readonly responses: readonly (readonly [status: string, response: Fields])[]
  readonly servers: readonly Fields[]
}

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query']
export const PLACES = ['path', 'query', 'querystring', 'header', 'cookie']

export function operationsOf(description: Description): Operation[] {
  const { root } = description
  return [
    ...operationsIn(description, root.paths, false),
    ...operationsIn(description, root.webhooks ?? root['x-webhooks'], true),
  ]
}

/** The operations of an object whose values are path items. */
export function operationsIn(description: Description, items: unknown, isWebhook: boolean): Operation[] {
  return entriesOf(description.follow(items)).flatMap(([path, node]) => {
    const item = description.follow(node)
    const methods = Object.entries(item).filter(([key]) => METHODS.includes(key.toLowerCase()))
    return [...methods, ...entriesOf(item.additionalOperations)].map(([method, value]) => {
      const fields = { summary: item.summary, description: item.description, ...description.follow(value) } as Fields
      const all = [...listOf(item.parameters), ...listOf(fields.parameters)].map((each) =>
        parameterOf(description, each, `${method.toUpperCase()} ${path}`),
      )
      description.spend(10 + all.length)
      // An operation's parameter replaces the path's of the same name.
      const parameters = [
        ...new Map(all.filter(({ name }) => name).map((each) => [`${each.in} ${each.name}`, each])).values(),
      ]
      const responses = entriesOf(fields.responses).map(([status, each]) => [status, description.follow(each)] as const)
      const servers = [fields, item, description.root].map((each) => listOf(each.servers)).find(({ length }) => length)
      const operation = {
        method: method.toUpperCase(),
        path,
        isWebhook,
        fields,
        parameters,
        body: fields.requestBody ? description.follow(fields.requestBody) : undefined,
        responses,
        servers: servers?.map(objectOf) ?? [],
      }
      return description.isSwagger ? fromSwagger(operation, description.root) : operation
    })
  })
}

/** A parameter in an unknown place is reported, and still shown. */
function parameterOf(description: Description, node: unknown, signature: string): Fields {
  const parameter = description.follow(node)
  const stated = valueText(parameter.in)
  const known = [...PLACES, ...(description.isSwagger ? ['body', 'formData'] : [])]
  const place = known.find((each) => each.toLowerCase() === stated.toLowerCase())
  if (!place && parameter.name)
    description.problems.add(
      `${description.path}: ${signature}: the parameter "${valueText(parameter.name)}" is in "${stated}", which is none of ${known.join(', ')}`,
    )
  return { ...parameter, in: place ?? (stated || 'request') }
}

/** OpenAPI 2.0's `collectionFormat` as the `style` and `explode` of 3.0. */
const COLLECTION_FORMATS: Readonly<Record<string, Fields>> = {
  csv: { explode: false },
  ssv: { style: 'spaceDelimited', explode: false },
  tsv: { style: 'tabDelimited', explode: false },
  pipes: { style: 'pipeDelimited', explode: false },
}

/** In OpenAPI 2.0 a parameter holds its type itself, and the body and a form's fields are parameters. */
function fromSwagger(operation: Operation, root: Fields): Operation {
  const { fields, parameters, responses } = operation
  const contentOf = (name: string, media: Fields, fallback = 'application/json'): Fields => {
    const types = listOf(fields[name] ?? root[name]).map(valueText)
    return Object.fromEntries((types.length > 0 ? types : [fallback]).map((type) => [type, media]))
  }
  const schemaOf = ({ required: _, ...parameter }: Fields): Fields =>
    parameter.type === 'file' ? { ...parameter, type: 'string', format: 'binary' } : parameter
  const json = parameters.find((each) => each.in === 'body')
  const form = parameters.filter((each) => each.in === 'formData')
  const formSchema = {
    properties: Object.fromEntries(form.map((each) => [valueText(each.name), schemaOf(each)])),
    required: form.filter(({ required }) => required).map(({ name }) => name),
  }
  const isMultipart =
    form.some(({ type }) => type === 'file') || /multipart/.test(String(fields.consumes ?? root.consumes))
  const formType = isMultipart ? 'multipart/form-data' : 'application/x-www-form-urlencoded'
  const formBody = { required: formSchema.required.length > 0, content: { [formType]: { schema: formSchema } } }
  const schemes = listOf(fields.schemes ?? root.schemes)
  const scheme = schemes.includes('https') ? 'https' : valueText(schemes[0]) || 'https'
  return {
    ...operation,
    parameters: parameters
      .filter((each) => each !== json && !form.includes(each))
      .map((each) => ({
        ...each,
        ...COLLECTION_FORMATS[valueText(each.collectionFormat) || 'csv'],
        schema: schemaOf(each),
      })),
    body: json ? { ...json, content: contentOf('consumes', { schema: json.schema }) } : form[0] && formBody,
    responses: responses.map(([status, response]) => {
      const headers = Object.entries(objectOf(response.headers)).map(([name, schema]) => [name, { schema }])
      const content = response.schema ? contentOf('produces', { schema: response.schema }) : undefined
      return [status, { ...response, content, headers: Object.fromEntries(headers) }]
    }),
    servers: [{ url: (root.host ? `${scheme}://${valueText(root.host)}` : '') + (valueText(root.basePath) || '/') }],
  }
}
