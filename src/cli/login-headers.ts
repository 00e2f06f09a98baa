/** Headers that agentlane sets on each request, and that `--header` therefore refuses. */
const RESERVED = /^(?:host|accept|accept-encoding|connection|content-length|transfer-encoding|if-.*|range)$/

/** Parses the values of `--header`, with names in lower case. Values are secrets, so no error message includes one. */
export function parseHeaders(lines: readonly string[] = []): Record<string, string> | undefined {
  const headers: Record<string, string> = {}
  for (const line of lines) {
    const [, spelled, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([!-~\xa0-\xff][\t -~\xa0-\xff]*?)\s*$/.exec(line) ?? []
    if (!spelled || !value) throw new Error("--header: write 'Name: value' on one line, with a value that is not empty")
    const name = spelled.toLowerCase()
    if (RESERVED.test(name)) throw new Error(`--header: ${spelled} is set by agentlane itself`)
    const earlier = Object.hasOwn(headers, name) ? headers[name] : undefined
    headers[name] = earlier ? `${earlier}${name === 'cookie' ? ';' : ','} ${value}` : value
  }
  return lines.length > 0 ? headers : undefined
}
