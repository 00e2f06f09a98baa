import { escapeInline } from '../../../markdown/escape.ts'
import type { Description } from './description.ts'
import type { Operation } from './operations.ts'
import { type Fields, listOf, objectOf, valueText } from './values.ts'
import { code, itemProse } from './wording.ts'

/** A security scheme as an operation asks for it. */
export interface Credential {
  readonly name: string
  readonly scheme: Fields
  readonly scopes: readonly unknown[]
}

export function schemesOf(description: Description): Credential[] {
  const { components, securityDefinitions } = description.root
  const schemes = Object.entries(description.follow(objectOf(components).securitySchemes ?? securityDefinitions))
  return schemes.map(([name, scheme]) => ({ name, scheme: description.follow(scheme), scopes: [] }))
}

/**
 * The alternative ways to authenticate, each with all the credentials that it needs. Undefined if none is described.
 */
export function waysOf(description: Description, { fields, isWebhook }: Operation): Credential[][] | undefined {
  const stated = fields.security ?? (isWebhook ? undefined : description.root.security)
  if (!stated) return undefined
  const schemes = new Map(schemesOf(description).map(({ name, scheme }) => [name, scheme]))
  description.spend(schemes.size + listOf(stated).length)
  return listOf(stated).map((way) =>
    Object.entries(objectOf(way)).map(([name, scopes]) => ({
      name,
      scheme: schemes.get(name) ?? {},
      scopes: listOf(scopes),
    })),
  )
}

/** The scheme's word in the Authorization header, such as `Bearer`; '' if it uses none. */
export function authorizationOf({ type, scheme }: Fields): string {
  if (type === 'oauth2' || type === 'openIdConnect') return 'Bearer'
  const word = type === 'basic' ? 'basic' : type === 'http' ? valueText(scheme) : ''
  return word.toLowerCase().replace(/^./, (letter) => letter.toUpperCase())
}

function howToSend({ name, scheme }: Credential): string {
  const word = authorizationOf(scheme)
  if (word === 'Basic') return 'HTTP Basic authentication'
  const kind =
    scheme.type === 'http'
      ? `A ${escapeInline(valueText(scheme.bearerFormat))} token`.replace('  ', ' ')
      : 'An OAuth 2.0 token'
  if (word) return `${kind} in the header ${code(`Authorization: ${word} <token>`)}`
  const place = scheme.in === 'query' ? 'query parameter' : escapeInline(valueText(scheme.in))
  if (scheme.type === 'apiKey') return `An API key in the ${place} ${code(scheme.name)}`
  return scheme.type === 'mutualTLS' ? 'A client certificate' : `The scheme ${code(name)}`
}

/** How to send a credential, and where to get it. */
export function credentialText(credential: Credential): string {
  const { scheme, scopes } = credential
  const flows = [scheme, ...Object.values(objectOf(scheme.flows)).map(objectOf)]
  const urls = (label: string, field: string): string => {
    const found = [...new Set(flows.map((flow) => valueText(flow[field])).filter(Boolean))]
    return found.length > 0 ? `${label}: ${found.map(code).join(', ')}.` : ''
  }
  return [
    `${howToSend(credential)}${scopes.length > 0 ? `, with the scopes ${scopes.map(code).join(', ')}` : ''}.`,
    urls('Authorization URL', 'authorizationUrl'),
    urls('Token URL', 'tokenUrl'),
    urls('OpenID Connect', 'openIdConnectUrl'),
    itemProse(scheme.description).replace(/\n(?=.)/g, '\n  '),
  ]
    .filter(Boolean)
    .join(' ')
}

export function authenticationText(description: Description, operation: Operation): string {
  const ways = waysOf(description, operation)
  if (!ways) return ''
  const items = ways
    .filter(({ length }) => length > 0)
    .map((way) => `- ${way.map(credentialText).join(' Together with: ')}`)
  if (items.length === 0) return 'None is needed.'
  const lead = items.length < ways.length ? 'Optional:\n\n' : items.length > 1 ? 'Any one of:\n\n' : ''
  return lead + items.join('\n')
}
