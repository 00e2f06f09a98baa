// The combined format of nginx and Apache, with or without a virtual host before it and further fields after it:
// https://nginx.org/en/docs/http/ngx_http_log_module.html, https://httpd.apache.org/docs/2.4/logs.html

import { BAD_TIME, noUserAgent, type ParsedLine, splitRequestLine } from './request.ts'
import { readTime } from './time.ts'

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`
const FROM_TIME_ON = new RegExp(
  String.raw` \[(\d[^\]]{9,39})\] ${QUOTED} (\d{3}) (?:\d+|-)(?: ${QUOTED} ${QUOTED}|( "))?`,
)
/** A further field that holds only addresses. nginx's `$upstream_addr` has a port, and so does not match. */
const FORWARDED_FOR =
  /(?:^ |["=])((?:(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f]{0,4}:[\da-f:.]{1,40})(?:, ?(?=\w)|(?=[" ]|$))){1,10})(?=[" ]|$)/i
/** Both servers refuse any request whose log line would be this long, even with every byte escaped. */
const MAX_LINE_LENGTH = 256 * 1024

const COMMON_FORMAT = noUserAgent('log in the "combined" format, or describe yours with --log-format')
const OTHER_ORDER = { reason: 'has its User-Agent before its referrer (describe the format with --log-format)' }
const CUT_OFF = { reason: 'is cut off, or has fields that --log-format must describe' }

/** Reads one line; undefined for a line of another format. */
export function readCombined(line: string): ParsedLine | undefined {
  const match = line.length > MAX_LINE_LENGTH ? null : FROM_TIME_ON.exec(line)
  if (!match) return undefined
  const userAgent = match[5]
  if (userAgent === undefined) return match[6] ? CUT_OFF : COMMON_FORMAT
  if (match[4]?.startsWith('Mozilla/') && /^(?:-$|https?:)/.test(userAgent)) return OTHER_ORDER

  const time = timeOf(match[1] as string)
  if (time === undefined) return BAD_TIME

  // Count fields back from the time, since syslog, `grep` and `docker compose logs` add their own prefixes.
  const user = line.lastIndexOf(' ', match.index - 1)
  const identity = line.lastIndexOf(' ', user - 1)
  const address = line.lastIndexOf(' ', identity - 1)
  // A log behind a proxy often has X-Forwarded-For in the address's place, or as a further field.
  let start = address
  while (start > 1 && line[start - 1] === ',') start = line.lastIndexOf(' ', start - 1)
  const addresses = line.slice(start + 1, identity)
  const lastComma = addresses.lastIndexOf(',')
  const end = match.index + match[0].length
  const { method, target } = splitRequestLine(match[2] as string)
  return {
    time,
    host: start > 0 && line.indexOf(' ') === start ? line.slice(0, start) : undefined,
    address: lastComma < 0 ? addresses : addresses.slice(lastComma + 1).trim(),
    forwardedFor: lastComma >= 0 ? addresses.slice(0, lastComma) : FORWARDED_FOR.exec(line.slice(end))?.[1],
    method,
    target: withoutEscapes(target),
    status: Number(match[3]),
    userAgent: userAgent === '-' ? '' : withoutEscapes(userAgent),
    referrer: match[4] === '-' ? undefined : match[4],
  }
}

let lastDay: { date: string; zone: string; midnight: number | undefined } = { date: '', zone: '', midnight: undefined }
const USUAL_TIME = /^.{11}:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d .{5}$/

/**
 * Parses a time such as `03/Nov/2026:10:00:00 +0100`. The date is cached, as parsing it took a fifth of a line's time.
 */
function timeOf(text: string): number | undefined {
  if (!USUAL_TIME.test(text)) return readTime(text)
  const [date, zone] = [text.slice(0, 11), text.slice(21)]
  if (date !== lastDay.date || zone !== lastDay.zone)
    lastDay = { date, zone, midnight: readTime(`${date}:00:00:00 ${zone}`) }
  const seconds = 3600 * twoDigits(text, 12) + 60 * twoDigits(text, 15) + twoDigits(text, 18)
  return lastDay.midnight && lastDay.midnight + 1000 * seconds
}

const twoDigits = (text: string, at: number): number => 10 * (text.charCodeAt(at) - 48) + text.charCodeAt(at + 1) - 48

const CONTROLS: Readonly<Record<string, string>> = { b: '\b', n: '\n', r: '\r', t: '\t', v: '\v' }

/**
 * Both servers write a byte outside printable ASCII as `\xhh`. Apache writes `\"`, `\\` and `\t` as C does,
 * and nginx's `escape=json` as JSON does.
 */
export function withoutEscapes(text: string): string {
  if (!text.includes('\\')) return text
  return text.replace(/(?:\\x[\da-fA-F]{2})+|\\(.)/g, (bytes, char?: string) =>
    char === undefined ? Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString() : (CONTROLS[char] ?? char),
  )
}
