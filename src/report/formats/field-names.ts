// The names that logs give to the parts of a request. JSON lines, W3C logs and `--log-format` all use this table.

/** Words that say nothing of what a field holds, as in `http_user_agent`, `cs(Referer)` or `req.headers.host`. */
const FILLER = new Set(
  'access attributes cs data event fields full header headers http json log message original payload properties req request'.split(
    ' ',
  ),
)
const RESPONSE = new Set('downstream res resp rs sc sent'.split(' '))
/** These keep the word "request". Without it they would clash with nginx's rewritten `uri` and with the timestamp. */
const EXCEPTIONS: ReadonlyMap<string, string> = new Map([
  ['request uri', 'target'],
  ['request time', 'requesttime'],
])
const MAX_REMEMBERED = 10_000
const MAX_NAME_LENGTH = 200

const remembered = new Map<string, string>()

/**
 * A field's name without the words and punctuation in which logs differ.
 *
 * @example
 * plainName('request_User-Agent') // 'useragent', as for `http_user_agent` and `httpRequest.userAgent`
 */
export function plainName(name: string): string {
  if (name.length > MAX_NAME_LENGTH) return name
  let plain = remembered.get(name)
  if (plain === undefined) {
    const words = name
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .split(/[^a-z\d]+/)
    const telling = words.map((word) => (FILLER.has(word) ? '' : RESPONSE.has(word) ? 'response' : word))
    plain =
      EXCEPTIONS.get(words.slice(-2).join(' ')) ?? (telling.join('') || (words.at(-1) === 'request' ? 'line' : ''))
    if (remembered.size === MAX_REMEMBERED) remembered.clear()
    remembered.set(name, plain)
  }
  return plain
}

const names = (text: string): readonly string[] => text.split(' ')

/** The plain names of each part. Where a line has several, the earlier wins. */
export const FIELD_NAMES = {
  /** `GET /a HTTP/1.1`, in a field named `request`. */
  line: names('line firstline'),
  /** The target as the client sent it. It wins over `uri` and `path`, which the server may have rewritten. */
  target: names('target'),
  path: names('uri url urlpath urlpathname pathandquery path uristem uripath'),
  query: names('uriquery urlquery query querystring querystr args'),
  status: names('responsestatus responsestatuscode responsecode statuscode status elbstatuscode code response'),
  userAgent: names('useragent ua clientuseragent agent'),
  method: names('method verb'),
  time: names(
    'timeiso8601 timelocal startutc starttime startedat timestamp timestampms timestamputc timeutc datetime time ts date msec timesec timegenerated',
  ),
  host: names('host authority vhost virtualhost servername urldomain domain domainname hostname'),
  address: names(
    'cfconnectingip clientip cliip cip clienthost clientaddress clientaddr remoteaddr remoteaddress remoteip remotehost responseremoteaddress sourceip sourceaddress networkclientip ip client remote',
  ),
  forwardedFor: names('xforwardedfor forwardedfor xff proxyaddxforwardedfor xrealip trueclientip'),
  referrer: names('referer referrer'),
  contentType: names('responsecontenttype contenttype'),
} as const
