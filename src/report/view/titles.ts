import type { Lists } from '../report.ts'

/** What each list is called, in the order in which they are shown. */
export const TITLES: Readonly<Record<keyof Lists, string>> = {
  agents: 'Agents',
  pages: 'Pages they read',
  markdownWanted: 'Wanted as Markdown',
  missing: 'Missing pages',
  wrongAddresses: 'Wrong addresses',
  missingSections: 'Missing sections',
  searches: 'Searches',
  emptySearches: 'Unanswered searches',
  referrals: 'People sent by assistants',
  heuristic: 'Found by heuristic',
  ignoredRobots: 'Ignored robots.txt',
  impostors: 'Impostors',
}
