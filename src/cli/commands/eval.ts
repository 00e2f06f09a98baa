import { messageOf } from '../../http/failure.ts'
import { evaluate, findAnswers, type Trial } from '../../node/eval/evaluate.ts'
import { parseQuestions } from '../../node/eval/questions.ts'
import type { LocalSite } from '../../node/local/local-site.ts'
import { printable } from '../../node/terminal.ts'
import { readText } from '../../report/input/files.ts'
import { CUT_REASONS } from '../../site/formats/index-parts.ts'
import { clip } from '../../site/text.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { openSites } from '../local-sites.ts'
import { ProgressBar } from '../progress.ts'
import { LOCAL_SITE_FLAGS } from '../site-flags.ts'

const FLAGS = {
  min: { value: 'percent', help: 'exit with 1 if fewer answers are in the top five (default: 100)' },
  ...LOCAL_SITE_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: 'Test that search finds the answers to your questions.',
  argument: 'folder, URL or stored index',
  words: 'file of questions',
  flags: FLAGS,
  examples: [
    'agentlane eval ./dist questions.jsonl',
    'agentlane eval https://docs.example.com questions.jsonl --min 90',
  ],

  async run(target, flags, [file = '', extra]) {
    if (extra !== undefined) throw new Error(`"${extra}" is one argument too many; see "agentlane eval --help"`)
    const min = percentOf(flags.min ?? '100')
    // Parse the questions first, so that a mistake in them is reported before the site is read.
    const all = parseQuestions(await readText('questions', file), file)
    const questions = all.filter(({ pages }) => pages.length > 0)
    if (questions.length === 0) throw new Error(`${file} has no question with a page that answers it`)

    const progress = new ProgressBar(process.stderr)
    const sites = await openSites([target], flags, () => ({
      onError: (error) => progress.warn(messageOf(error)),
      onProgress: indexProgress(progress),
    }))
    const site = [...sites.values()][0] as LocalSite
    // Always read the site again, so that the test does not run against a stale cache.
    await site.index.update(true).finally(() => progress.clear())
    const { trials, byWords, cut } = await site.index.use(async (view) => {
      const answers = await findAnswers(view, site.rootPath ?? view.store.rootPath, questions)
      const trials = await evaluate(view, answers)
      const usesModel = trials.some(({ found }) => found.meaning)
      return { trials, byWords: usesModel && (await evaluate(view, answers, { byWords: true })), cut: view.cut }
    })

    const found = trials.filter(({ rank }) => rank >= 0)
    const doubted = found.filter((trial) => !trial.found.answered).length
    const withoutModel = trials.filter((trial) => trial.found.meaning === false).length
    const skipped = all.length - questions.length
    const fails = 100 * found.length < min * trials.length
    const lines = [
      ...trials.filter(({ rank }) => rank < 0).flatMap(missLines),
      cut && `The index lacks pages: ${CUT_REASONS[cut]}.`,
      skipped > 0 && `Skipped, as they name no page: ${skipped}.`,
      doubted > 0 && `Found, but shown as no answer: ${doubted}.`,
      withoutModel > 0 && `Searched by words alone, as the model took no part: ${withoutModel}.`,
      byWords && `By words alone, without the model. ${sharesOf(byWords)}`,
      `${sharesOf(trials)}${fails ? ` That is below --min ${min}.` : ''}`,
    ]
    process.stdout.write(`${lines.flatMap((line) => (line ? printable(line) : [])).join('\n')}\n`)
    return fails ? 1 : 0
  },
}

function percentOf(text: string): number {
  const number = text.replace(/%$/, '')
  if (/^\d+(?:\.\d+)?$/.test(number) && Number(number) <= 100) return Number(number)
  throw new Error(`--min: "${text}" is not a number from 0 to 100`)
}

function missLines({ question: { line, query, pages, text }, found }: Trial): string[] {
  return [
    `Miss, line ${line}: ${clip(query, 200)}`,
    `  wanted ${pages.join(' or ')}${text ? `, with "${clip(text, 80)}"` : ''}`,
    `  got    ${[...new Set(found.passages.map(({ path }) => path))].join(', ') || 'nothing'}`,
  ]
}

function sharesOf(trials: readonly Trial[]): string {
  const share = (isCounted: (rank: number) => boolean): string => {
    const count = trials.filter(({ rank }) => isCounted(rank)).length
    // Round down, so that a failing run never appears to have reached `--min`.
    return `${count} of ${trials.length} (${Math.floor((1000 * count) / trials.length) / 10}%)`
  }
  return `First: ${share((rank) => rank === 0)}. In the top five: ${share((rank) => rank >= 0)}.`
}
