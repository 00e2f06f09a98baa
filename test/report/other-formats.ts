// Writers for the logs that are read by their field names, or by a built-in format.

const ORIGIN = 'https://site.example'

/** `03/Nov/2026:09:00:00 +0000` */
export function localTime(time) {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ')
  return `${day}/${month}/${year}:${clock} +0000`
}

const pathOf = ({ target }) => target.split('?')[0]
const queryOf = ({ target }) => target.split('?')[1] ?? ''
const headersOf = (r) => ({ 'user-agent': r.userAgent, referer: r.referrer || undefined, host: 'site.example' })

export const wranglerTail = (r) => ({
  outcome: 'ok',
  logs: [],
  eventTimestamp: Date.parse(r.time),
  event: {
    request: { url: ORIGIN + r.target, method: r.method, headers: { ...headersOf(r), 'cf-connecting-ip': r.address } },
    response: { status: r.status },
  },
})

export const IIS_FIELDS =
  '#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) sc-status sc-substatus time-taken'

export const iis = (r) =>
  `${r.time.slice(0, 10)} ${r.time.slice(11, 19)} 10.0.0.4 ${r.method} ${pathOf(r)} ${queryOf(r) || '-'} 443 - ${r.address} ${r.userAgent.replaceAll(' ', '+')} ${r.referrer || '-'} ${r.status} 0 15`

const balancer = (r) =>
  `${r.time} app/docs/01 ${r.address}:50112 10.0.0.5:80 0.001 0.004 0.000 ${r.status} 200 310 512 "${r.method} ${ORIGIN}:443${r.target} HTTP/2.0" "${r.userAgent}" ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2`

/** These have no referrer. */
export const WITHOUT_REFERRER = {
  'Application Load Balancer': (r) => `h2 ${balancer(r)} arn:aws:elasticloadbalancing "Root=1-0" "-"`,
  'Classic Load Balancer': balancer,
  Envoy: (r) =>
    `[${r.time}] "${r.method} ${r.target} HTTP/2" ${r.status} - 0 512 4 3 "${r.address}" "${r.userAgent}" "id" "site.example" "10.0.0.5:80"`,
}

export const OTHER_FORMATS = {
  "nginx's variables as JSON": (r) => ({
    time_local: localTime(r.time),
    request_time: '0.004',
    remote_addr: r.address,
    uri: '/index.php',
    request: `${r.method} ${r.target} HTTP/1.1`,
    upstream_status: '502',
    status: String(r.status),
    http_referer: r.referrer,
    http_user_agent: r.userAgent,
  }),
  "nginx's path and arguments as JSON": (r) => ({
    log_type: 'access',
    '@timestamp': r.time,
    uri: pathOf(r),
    args: queryOf(r),
    status: r.status,
    referer: r.referrer || '-',
    ua: r.userAgent,
  }),
  Traefik: (r) => ({
    ClientAddr: `${r.address}:50112`,
    OriginStatus: 0,
    DownstreamStatus: r.status,
    RequestMethod: r.method,
    RequestPath: r.target,
    StartUTC: r.time,
    level: 'info',
    request_Referer: r.referrer || undefined,
    'request_User-Agent': r.userAgent,
  }),
  'Google Cloud': (r) =>
    JSON.stringify(
      {
        httpRequest: { requestUrl: ORIGIN + r.target, status: r.status, userAgent: r.userAgent, referer: r.referrer },
        receiveTimestamp: '2030-01-01T00:00:00Z',
        timestamp: r.time,
      },
      null,
      2,
    ),
  'Azure Front Door': (r) => ({
    time: r.time,
    properties: {
      httpMethod: r.method,
      requestUri: `${ORIGIN}:443${r.target}`,
      httpStatusCode: String(r.status),
      userAgent: r.userAgent,
      referer: r.referrer,
    },
  }),
  'Elastic Common Schema': (r) => ({
    '@timestamp': r.time,
    url: { original: r.target },
    http: { request: { method: r.method, referrer: r.referrer }, response: { status_code: r.status } },
    user_agent: { name: 'Other', original: r.userAgent },
  }),
  Fastly: (r) => ({
    timestamp: r.time.replace('.000Z', '+0000'),
    url: r.target,
    request_referer: r.referrer,
    request_user_agent: r.userAgent,
    response_status: r.status,
  }),
  Akamai: (r) => ({
    reqTimeSec: String(Date.parse(r.time) / 1000),
    reqPath: pathOf(r).slice(1) || '/',
    queryStr: queryOf(r) || '-',
    statusCode: String(r.status),
    UA: r.userAgent.replaceAll(' ', '%20'),
    referer: r.referrer || '-',
  }),
  pino: (r) => ({
    level: 30,
    time: Date.parse(r.time),
    req: { method: r.method, url: r.target, headers: headersOf(r) },
    res: { statusCode: r.status },
  }),
  "a shipper's own field": (r) => ({ time: r.time, parsed: { path: r.target, code: r.status, ...headersOf(r) } }),
  'wrangler tail': (r) => JSON.stringify(wranglerTail(r), null, 4),
  S3: (r) =>
    `79a5 docs [${localTime(r.time)}] ${r.address} - 3E57 WEBSITE.GET.OBJECT key "${r.method} ${r.target} HTTP/1.1" ${r.status} - 512 512 7 6 "${r.referrer || '-'}" "${r.userAgent}" - id`,
  'Nginx Proxy Manager': (r) =>
    `[${localTime(r.time)}] - 502, 200 ${r.status} - ${r.method} https site.example "${r.target}" [Client ${r.address}] [Length 512] [Gzip -] [Sent-to 10.0.0.5] "${r.userAgent}" "${r.referrer || '-'}"`,
}
