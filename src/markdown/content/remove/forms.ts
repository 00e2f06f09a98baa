import { BLOCK } from '../../html/elements.ts'
import { closest, textOf } from '../../html/search.ts'
import type { Node } from '../../html/tree.ts'
import { type ContentArea, mayRemove, withCaption } from '../evidence/content-area.ts'
import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'

/** The heading and the sentence or two that invite a reader to sign up. */
const MAX_INVITATION = 300
const MAX_FORM_SENTENCES = 1200
/** With less text than this besides it, the form is what the page is for. */
const MIN_OTHER_TEXT = 300
const MAX_FILTER_SENTENCES = 200
const MAX_BUTTON_NODES = 16
const MAX_RATING_NODES = 100
const SIGN_UP = /subscribe|newsletter|sign up|inbox/i
const RATING = /^(?:was|is|did)\b.{0,30}\b(?:helpful|useful|help|help you)\?/i
const FILTER_HEADING = /^(?:filters?|(?:filter|refine|sort|shop) by)\W*$/i

function typeOf({ tree }: PageAnalysis, field: Node): string {
  if (tree.name(field) !== 'input') return tree.name(field)
  const type = tree.attribute(field, 'type')?.toLowerCase() ?? 'text'
  const isAddress = (name: string): boolean => /e-?mail/i.test(tree.attribute(field, name) ?? '')
  return type === 'text' && (isAddress('name') || isAddress('placeholder')) ? 'email' : type
}

const fieldTypes = (page: PageAnalysis, node: Node): string[] =>
  page
    .inside(node, Sign.field)
    .map((field) => typeOf(page, field))
    .filter((type) => type !== 'hidden' && type !== 'submit')

/** Drops forms that ask for an address, a password or a message. A form that picks a product's options stays. */
export function dropForms(page: PageAnalysis, area: ContentArea): void {
  if (area.type === 'documentation' && page.withSign(Sign.replyForm).length === 0) return
  for (const node of page.keptWith(Sign.form, Sign.replyForm)) {
    if (!mayRemove(page, area, node) || page.sentences(node) > MAX_FORM_SENTENCES || page.firstInside(node, Sign.code))
      continue
    if (page.sentences(area.start, area.end) - page.sentences(node) < MIN_OTHER_TEXT) continue
    const types = fieldTypes(page, node)
    if (!types.some((type) => type === 'email' || type === 'textarea' || type === 'password')) continue
    if (types.includes('number') && !types.includes('email')) continue
    if (/cart|basket/i.test(page.tree.attribute(node, 'action') ?? '')) continue
    const isSignUp = types.includes('email') && types.length <= 4 && !types.includes('textarea')
    page.drop(isSignUp ? invitation(page, area, node) : node)
  }
}

/** Drops a sign-up box that a script sends, with no `<form>`. */
export function dropSignUps(page: PageAnalysis, area: ContentArea): void {
  if (area.type === 'documentation' || page.sentences(area.start, area.end) < MIN_OTHER_TEXT) return
  for (const field of page.keptWith(Sign.field)) {
    if (!mayRemove(page, area, field) || typeOf(page, field) !== 'email') continue
    const box = invitation(page, area, field)
    if (page.count(box, Sign.field) <= 2 && SIGN_UP.test(textOf(page.tree, box))) page.drop(box)
  }
}

/** Drops "Was this page helpful?" with its buttons. */
export function dropRatings(page: PageAnalysis, area: ContentArea): void {
  for (const button of page.withSign(Sign.button)) {
    if (!mayRemove(page, area, page.tree.parent(button))) continue
    if (page.tree.end(button) - button > MAX_BUTTON_NODES || !/^\W*yes\b/i.test(textOf(page.tree, button, 10))) continue
    const isSmall = (node: Node): boolean =>
      page.tree.end(node) - node < MAX_RATING_NODES && page.text(node) < MAX_INVITATION
    const box = closest(page.tree, button, (outer) => !isSmall(outer) || page.text(outer) > 0)
    if (isSmall(box) && mayRemove(page, area, box) && RATING.test(page.keptText(box))) page.drop(box)
  }
}

/** The box around a sign-up form, unless that also says how to reach someone or has several headings. */
function invitation(page: PageAnalysis, area: ContentArea, form: Node): Node {
  const box = withCaption(page, area, form, MAX_INVITATION)
  const isMore =
    page.count(box, Sign.heading) - page.count(form, Sign.heading) > 2 || page.links(box) - page.links(form) > 2
  return isMore ? form : box
}

/** Drops the controls that filter and sort a listing. */
export function dropFilters(page: PageAnalysis, area: ContentArea): void {
  const { tree } = page
  if (area.type === 'documentation') return
  const isTitled = (node: Node): boolean => {
    const heading = page.firstInside(node, Sign.heading)
    return heading !== 0 && page.text(node, heading) === 0 && FILTER_HEADING.test(page.keptText(heading, 20))
  }
  for (const node of page.keptWith(Sign.filter, Sign.sidebar, Sign.form)) {
    if (!page.has(node, Sign.filter) && !isTitled(node)) continue
    if (!mayRemove(page, area, node) || page.sentences(node) > MAX_FILTER_SENTENCES + page.text(node) / 10) continue
    if (!tree.is(node, BLOCK) && !tree.name(node).includes('-')) continue
    // A wrapper of both the filters and the results has the results' pictures, prices or table.
    if (
      page.count(node, Sign.image) > page.count(node, Sign.field) ||
      (page.count(node, Sign.image) > 2 && page.text(node) > 0.7 * page.text(area.start, area.end)) ||
      page.text(node) - page.prose(node) > 0.5 * page.text(area.start, area.end)
    )
      continue
    if (
      page.firstInside(node, Sign.content) ||
      page.firstInside(node, Sign.code) ||
      closest(tree, node, (outer) => tree.name(outer) === 'th')
    )
      continue
    const choices = fieldTypes(page, node).filter(
      (type) => type === 'checkbox' || type === 'radio' || type === 'select',
    )
    const isFacetLinks = /facet|refinement|layered/i.test(tree.classes(node)) && page.count(node, Sign.image) === 0
    if (isFacetLinks || (choices.length > 0 && page.text(node) < 60 * choices.length + 200)) page.drop(node)
  }
}
