import { type Audit, audit } from '../../audit/audit.ts'
import { Fetcher } from '../../audit/fetcher.ts'
import { htmlAuditReport } from '../../audit/html-report.ts'
import { createPreviews } from '../../audit/page-preview.ts'
import { AUDIT_RULES, type RuleCode } from '../../audit/rules.ts'
import { textAuditReport } from '../../audit/text-report.ts'
import { webUrl } from '../../http/url.ts'
import { wholeNumber } from '../arguments.ts'
import type { Command, FlagValues } from '../command.ts'
import { checkHtmlOutput, writeOutput } from '../output-file.ts'

const FLAGS = {
  pages: { value: 'count', help: 'how many pages to visit (default 10)' },
  timeout: { value: 'seconds', help: 'the time for the whole audit (default 120)' },
  ignore: { value: 'code', multiple: true, help: 'leave out one kind of fault or warning, such as soft-404' },
  json: { help: 'print the report as JSON' },
  html: { value: 'file', help: 'also write the report as one self-contained HTML file' },
} as const

function readUrl(text: string): URL {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])([:/]|$)/.test(text)
  const isBareHost = /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(text)
  const url = webUrl(isLocal ? `http://${text}` : isBareHost ? `https://${text}` : text)
  if (!url)
    throw new Error(`"${text}" is not an http or https URL; to audit a folder, run "agentlane serve" on it first`)
  if (url.username || url.password)
    throw new Error('the URL holds a login, but the audit visits as an anonymous client')
  url.hash = ''
  return url
}

function readCode(text: string): RuleCode {
  if (Object.hasOwn(AUDIT_RULES, text)) return text as RuleCode
  throw new Error(`--ignore: "${text}" is not one of ${Object.keys(AUDIT_RULES).join(', ')}`)
}

async function writeHtml(file: string, result: Audit, fetcher: Fetcher): Promise<void> {
  const previewOf = createPreviews(fetcher)
  const previews = await fetcher.each(result.pages, async ({ visits: [browser] }) =>
    browser?.reply.format === 'html' ? previewOf(browser.reply) : undefined,
  )
  await writeOutput('--html', file, htmlAuditReport(result, previews))
  process.stderr.write(`Wrote ${file}\n`)
}

export const command: Command<typeof FLAGS> = {
  summary: 'Visit a site as people, Googlebot and agents do, and report its faults. Exits with 1 on a fault.',
  argument: 'url',
  flags: FLAGS,
  examples: [
    'agentlane audit https://docs.example.com',
    'agentlane audit localhost:3000 --pages 50 --html audit.html',
    'agentlane audit https://example.com/docs/ --json --ignore soft-404',
  ],
  async run(argument: string, flags: FlagValues<typeof FLAGS>): Promise<number> {
    const url = readUrl(argument)
    const size = wholeNumber('--pages', flags.pages ?? '10', 1, 200)
    const fetcher = new Fetcher(url.origin, wholeNumber('--timeout', flags.timeout ?? '120', 1, 3600))
    const ignore = (flags.ignore ?? []).flatMap((codes) => codes.split(',')).map(readCode)
    if (flags.html !== undefined) await checkHtmlOutput(flags.html, 'audit')
    const result = await audit(fetcher, url, { size, ignore })
    const { report } = result
    process.stdout.write(flags.json ? `${JSON.stringify(report, null, 2)}\n` : textAuditReport(report))
    if (flags.html) await writeHtml(flags.html, result, fetcher)
    return report.faults.length > 0 ? 1 : report.stopped ? 2 : 0
  },
}
