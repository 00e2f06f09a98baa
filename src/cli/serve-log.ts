import { messageOf } from '../http/failure.ts'
import { headerReader } from '../node/http/translate.ts'
import type { Log } from '../node/server/log.ts'
import { paint, printable, printError } from '../node/terminal.ts'
import { normaliseHost, timingSince } from '../serve/observe/describe-visit.ts'
import type { Visit } from '../serve/observe/visit.ts'
import { describeVisitor } from '../serve/observe/visitor.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'
import { SEARCH_PATH } from '../site/search-query.ts'
import { figure } from '../site/text.ts'

type LoggedVisit = Omit<Visit, 'httpMethod'> & { readonly httpMethod: string }

const REASONS = { 'md-suffix': '.md URL', 'accept-header': 'Accept', 'user-agent': 'detected' }

function line(entry: LoggedVisit): string {
  const { status, httpMethod, path, client, agent, signal, format, query, results, tokens, error, verification } = entry
  const who = agent
    ? `${agent.name} (${agent.method})`
    : signal || client === 'agent'
      ? 'unnamed client'
      : 'not an agent'
  const saved = tokens?.before
    ? ` ${figure(tokens.before)} → ${figure(tokens.after)} tokens, ${Math.round(100 * (1 - tokens.after / tokens.before))}% saved`
    : ''
  return [
    paint(status >= 500 ? 'red' : status >= 400 ? 'yellow' : 'green', String(status)),
    `${httpMethod} ${printable(path.slice(0, 200))}`,
    paint(agent ? 'cyan' : 'dim', printable(who) + (verification ? `, ${verification.status}` : '')),
    format !== 'other' && `${format}${signal && format === 'markdown' ? ` (${REASONS[signal]})` : ''}`,
    saved.trim(),
    query !== undefined && `"${printable(query.slice(0, 200))}": ${results ?? 0} found`,
    error !== undefined && paint('red', printable(messageOf(error))),
  ]
    .filter(Boolean)
    .join('  ')
}

function banner(url: string, target: string, hasSearch: boolean, mcpUrl?: string): string {
  const examples: [string, string][] = [
    [`curl ${url}/`, 'as a person: HTML'],
    [`curl -H 'Accept: text/markdown' ${url}/`, 'as an agent: Markdown'],
  ]
  if (hasSearch) examples.push([`curl '${url}${SEARCH_PATH}?q=install'`, 'search'])
  const width = Math.max(...examples.map(([command]) => command.length))
  return [
    `${paint('bold', 'agentlane')} is serving ${printable(target)}`,
    `Listening on ${url}`,
    '',
    ...examples.map(([command, remark]) => `  ${command.padEnd(width)}  ${paint('dim', `# ${remark}`)}`),
    ...(mcpUrl ? ['', 'Add its MCP server to a client:', '', `  claude mcp add --transport http docs ${mcpUrl}`] : []),
    '',
  ].join('\n')
}

/** Creates the log that `serve` prints. Query strings can hold secrets, so only a search's words are logged. */
export function createLog({ json, quiet }: { json?: boolean; quiet?: boolean }, options: AgentlaneOptions): Log {
  // Lines are written once per turn of the event loop, since each write is a blocking system call.
  let pending = ''
  const flush = (): void => {
    process.stdout.write(pending)
    pending = ''
  }
  const print = (text: string): void => {
    if (!pending) setImmediate(flush)
    pending += `${text}\n`
  }
  const printJson = (event: string, fields: object): void => print(printable(JSON.stringify({ event, ...fields })))
  const request = (entry: LoggedVisit): void => {
    if (quiet) return
    if (json) printJson('request', { ...entry, error: entry.error === undefined ? undefined : messageOf(entry.error) })
    else print(line(entry))
  }
  return {
    started(url, target) {
      const mcp = options.mcp && url + options.mcp.path
      if (json) printJson('listening', { time: new Date().toISOString(), url, target, mcp })
      else print(banner(url, target, options.search !== false, mcp))
    },
    visit: request,
    other({ method = 'GET', headers }, target, status, startedAt) {
      if (quiet) return
      const { time, durationMs } = timingSince(startedAt)
      request({
        time,
        host: normaliseHost(headers.host ?? ''),
        path: target.split('?', 1)[0] ?? '',
        httpMethod: method,
        ...describeVisitor(headerReader(headers), options),
        signal: null,
        format: 'other',
        status,
        durationMs,
      })
    },
    warning: printError,
  }
}
