// Netlify's log drains, of which the traffic logs are read: https://docs.netlify.com/manage/monitoring/log-drains/

import { asCount, asText, type LogFields } from './fields.ts'
import { BAD_TIME, lacks, noUserAgent, type ParsedLine } from './request.ts'
import { readTime } from './time.ts'

export function readNetlify(fields: LogFields): ParsedLine | undefined {
  const type = asText(fields.log_type)
  // Functions, deploys and the firewall write to the same drain. Other logs have a `log_type` too.
  if (type !== 'traffic') return type && /function|deploy|build|waf/i.test(type) ? 'ignored' : undefined

  // One Netlify setting removes both fields. If only the User-Agent is missing, the client sent none.
  if (!fields.user_agent && !fields.client_ip) {
    return noUserAgent('turn off "Exclude personally identifiable information" for the drain')
  }
  const target = asText(fields.url)
  if (target === undefined) return lacks('url')
  const status = asCount(fields.status_code)
  if (status === undefined) return lacks('status_code')
  const time = readTime(fields.timestamp)
  if (time === undefined) return BAD_TIME
  return {
    time,
    address: asText(fields.client_ip),
    method: asText(fields.method) ?? 'GET',
    target,
    status,
    userAgent: asText(fields.user_agent) ?? '',
    referrer: asText(fields.referrer),
    contentType: asText(fields.content_type),
  }
}
