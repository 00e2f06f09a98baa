// Implements `--questions`, which writes the commonest searches to a file for `agentlane eval`.

import { statSync } from 'node:fs'
import { parseQuestions } from '../node/eval/questions.ts'
import { queryIdentity } from './count/searches.ts'
import { readText } from './input/files.ts'
import type { Report } from './report.ts'

const MAX_QUESTIONS = 50
/** A larger file cannot be a hand-edited list of questions, so it is refused without being read. */
const MAX_BYTES = 16 * 2 ** 20

/** What the file holds before the report adds to it. */
export interface KeptQuestions {
  readonly queries: ReadonlySet<string>
  /** The line end that the file uses. */
  readonly newline: string
  readonly lacksLastNewline: boolean
}

/** Reads the file if it exists. Throws unless it holds questions, since a shell pattern may have expanded to a log. */
export async function readKeptQuestions(file: string): Promise<KeptQuestions> {
  if (file === '') throw new Error('--questions needs a value: --questions <file>')
  const refuse = (reason: string): never => {
    throw new Error(`--questions: "${file}" is no file of questions, as ${reason}; name a new file`)
  }
  const stats = statSync(file, { throwIfNoEntry: false })
  if (stats?.isFile() && stats.size > MAX_BYTES) refuse('it is too large')
  // An empty file with another name may be a log that was just rotated.
  if (stats?.isFile() && stats.size === 0 && !/\.jsonl$/i.test(file)) refuse('it is empty and not named .jsonl')
  const text = stats?.isFile() ? await readText('--questions', file) : ''
  if (stats?.isFile() && stats.size > Buffer.byteLength(text) + 3) refuse('it is not UTF-8')
  const questions = parseQuestions(text, `--questions: "${file}" is no file of questions`)
  return {
    queries: new Set(questions.map(({ query }) => queryIdentity(query))),
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    lacksLastNewline: /[^\r\n]$/.test(text.slice(-1)),
  }
}

/** The agents' commonest searches that the file lacks. `pages` is empty where the logs show no answer. */
export function newQuestions({ searches }: Report, kept: KeptQuestions): { query: string; pages: string[] }[] {
  return searches
    .map(({ query, top, requests, byPeople = 0 }) => ({ query, top, byAgents: requests - byPeople }))
    .filter(({ byAgents }) => byAgents > 0)
    .sort((a, b) => b.byAgents - a.byAgents)
    .slice(0, MAX_QUESTIONS)
    .filter(({ query }) => !kept.queries.has(queryIdentity(query)))
    .map(({ query, top }) => ({ query, pages: top ? [top] : [] }))
}
