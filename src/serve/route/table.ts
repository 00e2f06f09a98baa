import type { HeaderReader } from '../../detect/headers.ts'
import { LLMS_TXT_PATH } from '../../site/formats/llms-folder.ts'
import { SKILL_PATH } from '../../site/formats/skill.ts'
import { COPY_SCRIPT_PATH } from '../../site/page/copy-script.ts'
import { SEARCH_PATHS } from '../../site/search-query.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { rootPathOf, type Settings } from '../options/settings.ts'
import { answerBlocked } from '../policy/answer-blocked.ts'
import { answerRobots, ROBOTS_PATH } from '../policy/answer-robots.ts'
import { answerCopyScript } from './answer-copy-script.ts'
import { answerIndex } from './answer-index.ts'
import { answerSearch } from './answer-search.ts'
import { answerSkill } from './answer-skill.ts'
import { isMcpRequest } from './mcp-request.ts'

/** A path that agentlane answers itself. Adapters need no knowledge of these paths. */
export interface Route {
  readonly name: string
  /** With any method but GET and HEAD, `exchange.request` has the visitor's body. */
  readonly methods: readonly string[]
  /** `path` is counted from the site's root. */
  matches(path: string, settings: Settings, method: string, headers: HeaderReader): boolean
  answer(exchange: Exchange): Promise<Answer>
}

const READ = ['GET', 'HEAD']

/** An owner who excludes /llms.txt wants no list of pages from us, so the folders get none either. */
function isIndexFile(path: string, { isExcluded }: Settings): boolean {
  if (path === '/sitemap.md' || path === '/llms-full.txt') return !isExcluded(path)
  return path.endsWith('.txt') && LLMS_TXT_PATH.test(path) && !isExcluded(path) && !isExcluded('/llms.txt')
}

const ROUTES: readonly Route[] = [
  // This row is first, so that blocked agents cannot reach the other routes.
  {
    name: 'blocked',
    methods: [...READ, 'POST'],
    matches: (path, { rules, isExcluded }, _, headers) =>
      rules.isBlocked?.(headers) === true && path !== ROBOTS_PATH && !isExcluded(path),
    answer: answerBlocked,
  },
  {
    name: 'robots',
    methods: READ,
    matches: (path, settings) =>
      path === ROBOTS_PATH &&
      settings.rules.robots !== undefined &&
      !rootPathOf(settings) &&
      !settings.isExcluded(path),
    answer: answerRobots,
  },
  {
    name: 'index',
    methods: READ,
    matches: isIndexFile,
    answer: answerIndex,
  },
  {
    name: 'skill',
    methods: READ,
    matches: (path, { skill, isExcluded }) => skill && SKILL_PATH.test(path) && !isExcluded(path),
    answer: answerSkill,
  },
  {
    name: 'search',
    methods: READ,
    matches: (path, { search }) => search && SEARCH_PATHS.includes(path),
    answer: answerSearch,
  },
  {
    name: 'mcp',
    methods: ['GET', 'POST', 'DELETE'],
    matches: (path, { mcp }, method, headers) => mcp !== undefined && isMcpRequest(mcp, path, method, headers),
    // The MCP code comes with the option's value, so a site without the option does not bundle it.
    answer: (exchange) => exchange.settings.mcp?.answer(exchange as never) as Promise<Answer>,
  },
  {
    name: 'copy-script',
    methods: READ,
    matches: (path, { copyButton }) => copyButton === true && path === COPY_SCRIPT_PATH,
    answer: answerCopyScript,
  },
]

export function findRoute(settings: Settings, method: string, path: string, headers: HeaderReader): Route | undefined {
  return ROUTES.find((route) => route.matches(path, settings, method, headers) && route.methods.includes(method))
}

export const routeNamed = (name: string | undefined): Route => ROUTES.find((route) => route.name === name) as Route
