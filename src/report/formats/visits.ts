// agentlane's own lines: `JSON.stringify(visit)`, and what `serve --json` prints. Those of version 0.1 have fewer fields.

import type { AgentPurpose, DetectionMethod, RequestAgent } from '../../detect/index.ts'
import { PURPOSES } from '../report.ts'
import { asCount, asFields, asText, type LogFields } from './fields.ts'
import { BAD_TIME, lacks, type ParsedLine } from './request.ts'
import { readTime } from './time.ts'

const METHODS: readonly DetectionMethod[] = ['ua-match', 'signature-agent', 'heuristic']

export function readVisit(fields: LogFields): ParsedLine | undefined {
  if (fields.event === 'listening') return 'ignored'
  const method = asText(fields.httpMethod)
  const path = asText(fields.path)
  // Other programs also log `httpMethod` and `path`, so one more of our fields is required.
  if (method === undefined || path === undefined || !('format' in fields || 'client' in fields)) return undefined
  const status = asCount(fields.status)
  if (status === undefined) return lacks('status')
  const time = readTime(fields.time)
  if (time === undefined && fields.time !== undefined) return BAD_TIME
  const tokens = asFields(fields.tokens)
  return {
    time,
    host: asText(fields.host),
    method,
    target: path,
    status,
    userAgent: asText(fields.userAgent) ?? '',
    referrer: asText(fields.referrer),
    visit: {
      agent: readAgent(asFields(fields.agent)),
      client: asText(fields.client),
      signal: asText(fields.signal),
      format: asText(fields.format),
      isMissing: fields.missing === true,
      tokensBefore: asCount(tokens?.before),
      tokensAfter: asCount(tokens?.after),
      section: asText(fields.section),
      query: asText(fields.query),
      results: asCount(fields.results),
      answered: typeof fields.answered === 'boolean' ? fields.answered : undefined,
      top: asText(fields.top),
    },
  }
}

function readAgent(fields: LogFields | undefined): RequestAgent | undefined {
  const name = asText(fields?.name)
  if (!fields || !name) return undefined
  const operator = asText(fields.operator)
  return {
    name,
    ...(operator && { operator }),
    purpose: PURPOSES.includes(fields.purpose as AgentPurpose) ? (fields.purpose as AgentPurpose) : 'unknown',
    method: METHODS.find((method) => method === fields.method) ?? 'ua-match',
  }
}
