// Cloudflare Logpush, the `http_requests` dataset:
// https://developers.cloudflare.com/logs/logpush/logpush-job/datasets/zone/http_requests/

import { asCount, asFields, asText, type LogFields } from './fields.ts'
import { BAD_TIME, lacks, noUserAgent, type ParsedLine } from './request.ts'
import { readTime } from './time.ts'

export function readCloudflare(fields: LogFields): ParsedLine | undefined {
  const target = asText(fields.ClientRequestURI ?? fields.ClientRequestPath)
  if (target === undefined) return 'EdgeResponseStatus' in fields ? lacks('ClientRequestURI') : undefined
  // A Worker's own fetches are logged too, with the visitor's User-Agent. A visitor is an "eyeball", or source 1.
  const source = fields.ClientRequestSource ?? 1
  if ((source !== 'eyeball' && source !== 1) || fields.WorkerSubrequest === true) return 'ignored'

  // The job's owner chooses its fields, and the default set lacks the User-Agent.
  if (!('ClientRequestUserAgent' in fields)) return noUserAgent('add ClientRequestUserAgent to the Logpush job')
  const status = asCount(fields.EdgeResponseStatus)
  if (status === undefined) return lacks('EdgeResponseStatus')
  const time = readTime(fields.EdgeStartTimestamp ?? fields.EdgeEndTimestamp)
  if (time === undefined) return BAD_TIME
  const userAgent = asText(fields.ClientRequestUserAgent) ?? ''
  const headers = asFields(fields.RequestHeaders)
  return {
    time,
    host: asText(fields.ClientRequestHost),
    address: asText(fields.ClientIP),
    method: asText(fields.ClientRequestMethod) ?? 'GET',
    target,
    status,
    userAgent,
    referrer: asText(fields.ClientRequestReferer),
    contentType: asText(fields.EdgeResponseContentType),
    headers:
      headers && 'accept' in headers
        ? { get: (name) => (name === 'user-agent' ? userAgent : asText(headers[name])) }
        : undefined,
  }
}
