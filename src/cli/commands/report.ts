import { resolve } from 'node:path'
import { counted } from '../../audit/wording.ts'
import { paint, printable, widthOf } from '../../node/terminal.ts'
import { createReport } from '../../report/create-report.ts'
import { readLogFormat } from '../../report/formats/custom.ts'
import { readPeriod } from '../../report/period.ts'
import { type KeptQuestions, newQuestions, readKeptQuestions } from '../../report/questions.ts'
import { readRanges } from '../../report/ranges.ts'
import type { Report } from '../../report/report.ts'
import { readRobotsFile } from '../../report/robots.ts'
import { htmlReport } from '../../report/view/html.ts'
import { textReport } from '../../report/view/text.ts'
import type { Command, FlagValues } from '../command.ts'
import { checkHtmlOutput, writeOutput } from '../output-file.ts'
import { ProgressBar } from '../progress.ts'

const FLAGS = {
  since: { value: 'time', help: 'only requests from this date or time in UTC, or of the last 12h, 7d or 4w' },
  until: { value: 'time', help: 'only requests before this time, or up to the end of this date' },
  'log-format': { value: 'format', help: 'the nginx log_format or Apache LogFormat of lines that are not recognised' },
  robots: { value: 'file', help: 'show the agents that ignored this robots.txt' },
  ranges: { value: 'operator=file', multiple: true, help: "an operator's address list, to count impostors apart" },
  json: { help: 'print the report as JSON' },
  html: { value: 'file', help: 'also write the report as one self-contained HTML file' },
  questions: { value: 'file', help: "add agents' commonest searches to a file for agentlane eval" },
} as const

const MEGABYTE = 1e6
/** No progress bar is shown for less input than this, because it is read too quickly. */
const PROGRESS_FROM = 8 * MEGABYTE

/** JSON escapes most control characters, and `printable` writes the others as JSON's escapes. */
const jsonOf = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(/[^\n -~]+/g, printable)

function print(report: Report, asJson?: boolean): void {
  const { columns, rows } = process.stdout
  const screen = { columns: columns || 80, rows: rows || 40, printable, paint, widthOf }
  process.stdout.write(asJson ? `${jsonOf(report, 2)}\n` : textReport(report, screen))
}

/** Appends new questions to the file. Existing lines are left alone, because the owner may have corrected them. */
async function addQuestions(file: string, report: Report, kept: KeptQuestions): Promise<void> {
  const questions = newQuestions(report, kept)
  const start = kept.lacksLastNewline && questions.length > 0 ? kept.newline : ''
  await writeOutput('--questions', file, start + questions.map((each) => jsonOf(each) + kept.newline).join(''), 'a')
  const open = questions.filter(({ pages }) => pages.length === 0).length
  const advice = open > 0 ? ` The logs show no answer for ${open} of them: fill in their "pages".` : ''
  process.stderr.write(`Added ${counted(questions.length, 'question')} to ${file}.${advice}\n`)
}

export const command: Command<typeof FLAGS> = {
  summary: 'Show from access logs which agents read what, and what they did not find.',
  argument: 'files or -',
  repeats: true,
  flags: FLAGS,
  examples: [
    'agentlane report /var/log/nginx/access.log*',
    'agentlane report visits.jsonl --since 7d --html report.html',
    'zstdcat access.log.zst | agentlane report - --robots robots.txt --ranges openai=gptbot.json --json',
  ],
  async run(first: string, flags: FlagValues<typeof FLAGS>, more: readonly string[]): Promise<number> {
    const files = [first, ...more]
    const period = readPeriod(flags.since, flags.until, Date.now())
    if (flags.html !== undefined) await checkHtmlOutput(flags.html, 'report')
    if (
      flags.questions &&
      [...files, flags.html].some((file) => file && resolve(file) === resolve(flags.questions ?? ''))
    ) {
      throw new Error(`--questions: "${flags.questions}" is also named as a log or in --html`)
    }
    const kept = flags.questions === undefined ? undefined : await readKeptQuestions(flags.questions)
    const format = flags['log-format'] === undefined ? undefined : readLogFormat(flags['log-format'])
    const checkAddress = flags.ranges && (await readRanges(flags.ranges))
    const isDenied = flags.robots === undefined ? undefined : await readRobotsFile(flags.robots)

    const progress = new ProgressBar(process.stderr, 'MB')
    const onProgress = (done: number, total: number | undefined): void => {
      if ((total ?? done) >= PROGRESS_FROM)
        progress.update(Math.floor(done / MEGABYTE), total && Math.ceil(total / MEGABYTE))
    }
    const report = await createReport(files, { period, format, checkAddress, isDenied, onProgress }).finally(() =>
      progress.clear(),
    )
    print(report, flags.json)
    if (flags.html) {
      await writeOutput('--html', flags.html, htmlReport(report))
      process.stderr.write(`Wrote ${flags.html}\n`)
    }
    if (flags.questions && kept) await addQuestions(flags.questions, report, kept)
    return 0
  },
}
