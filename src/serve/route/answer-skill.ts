import { isHtml } from '../../http/headers.ts'
import { discard, isOk, type PlainResponse } from '../../http/messages.ts'
import { SKILL_INDEXES } from '../../site/formats/skill.ts'
import type { IndexView } from '../../site/store/index-view.ts'
import type { Answer, Exchange } from '../exchange.ts'
import { skillFileText } from '../indexes/index-files.ts'
import { passFile } from '../negotiate/answer-markdown.ts'
import { markdownAnswer, markdownText, markdownType } from '../negotiate/markdown-response.ts'
import { passOn } from '../negotiate/pass-on.ts'
import { answerFromIndex, indexHeaders } from './from-index.ts'
import { askForFile, leadsToFile, leaveToSite } from './own-file.ts'

/** A single-page app answers every path with its HTML, which is no skill. */
const isSkillFile = (response: PlainResponse): boolean =>
  isOk(response) && !isHtml(response.headers.get('content-type'))

/** Answers the skill's SKILL.md and its two indexes. A site that has skills of its own gets none from us. */
export async function answerSkill(exchange: Exchange): Promise<Answer> {
  const { decision, discovery } = exchange
  const own = await askForFile(exchange)
  if (isSkillFile(own)) return passFile(exchange, own)
  const isMoved = await leadsToFile(exchange, { response: own, path: decision.path }, isSkillFile)
  if (own.status >= 502 || isMoved || (await hasOwnIndex(exchange))) return passOn(discovery, decision, own)
  return answerFromIndex(exchange, own, (view) => answerFile(exchange, view), 'list')
}

/** Clients take the first index that they find, so ours in one folder would hide the site's in the other. */
async function hasOwnIndex(exchange: Exchange): Promise<boolean> {
  for (const path of SKILL_INDEXES.filter((each) => each !== exchange.decision.path)) {
    const response = await askForFile(exchange, path)
    discard(response)
    if (isSkillFile(response) || (await leadsToFile(exchange, { response, path }, isSkillFile))) return true
  }
  return false
}

async function answerFile(exchange: Exchange, view: IndexView): Promise<Answer> {
  const { settings, decision, root } = exchange
  const index = await view.index()
  const text = index.entries.length > 0 ? await skillFileText(index, settings, root, decision.path) : undefined
  if (text === undefined) return leaveToSite(exchange)
  const isIndex = SKILL_INDEXES.includes(decision.path)
  const type = isIndex ? 'application/json' : markdownType(exchange)
  const answer = markdownAnswer(exchange, await markdownText(text), 200, indexHeaders(exchange, view, !index.cut), type)
  return isIndex ? { ...answer, outcome: { isPage: false, format: 'other', status: answer.response.status } } : answer
}
