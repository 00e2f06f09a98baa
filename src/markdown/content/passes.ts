import type { ContentArea } from './evidence/content-area.ts'
import type { PageAnalysis } from './evidence/page-analysis.ts'
import { dropActions } from './remove/actions.ts'
import { dropAfterArticle, dropBiographies } from './remove/after-article.ts'
import { dropComments } from './remove/comments.ts'
import { dropAdvertisements, dropOverlays } from './remove/dialogs.ts'
import { dropDuplicates } from './remove/duplicates.ts'
import { dropUnnamedFooter } from './remove/footers.ts'
import { dropFilters, dropForms, dropRatings, dropSignUps } from './remove/forms.ts'
import { dropFrame } from './remove/frame.ts'
import { dropLinkBars } from './remove/link-bars.ts'
import { dropPlaceholders } from './remove/placeholders.ts'
import { dropPostDetails } from './remove/posts.ts'
import { shortenQuotes } from './remove/quotes.ts'
import { dropRelated, dropTrailingTeasers } from './remove/related.ts'
import { dropSharing } from './remove/sharing.ts'

/** The name of each rule that leaves something out, and its reason as `convert --explain` prints it. */
export const REASONS = {
  ignored: 'marked with data-agentlane-ignore, data-markdown-ignore or data-llms-ignore',
  remove: 'matches a selector to remove',
  select: 'outside the selected elements',
  outside: 'outside the main content',
  formulas: 'a second rendering of a formula',
  tabs: "a tab's label, which is written above its panel",
  hidden: 'hidden, and nothing says that a click shows it',
  controls: 'a button, a permalink, a link to source code or a line number',
  frame: "named as the site's navigation, header, sidebar, footer or banner",
  'link-bars': 'unnamed navigation around the text',
  overlays: 'a closed dialog or drop-down menu',
  comments: "readers' comments under an article",
  forms: 'a form to sign up, sign in, reply or rate the page',
  filters: 'controls that filter or sort a list',
  sharing: 'links that share the page',
  advertisements: 'the slot for an advertisement',
  'post-details': "a forum's statistics, signatures and buttons around a post",
  related: 'announced as related posts or products',
  teasers: 'teasers for other pages after the end of an article',
  'after-article': 'boxes of links after the element that holds an article',
  biography: "the paragraph about an article's author",
  actions: 'a link that is a button, such as "Add to cart"',
  footer: 'links and a legal line at the end of the page',
  placeholders: 'a template that a script would fill in',
  duplicates: 'a copy of text or an image that is kept',
  quotes: 'the rest of a long quotation of an earlier post',
  footnotes: "a footnote's own number or link back",
  editors: "a list's marker, which Markdown writes itself",
  cards: "repeats the link on a card's title",
} as const

export type PassName = keyof typeof REASONS

export interface Pass {
  name: PassName
  run: (page: PageAnalysis, area: ContentArea) => void
  /** A guess is not made when the page would have little left. */
  isGuess?: boolean
  /** Whether the text must be counted again first, without what the passes before it dropped. */
  measuresFirst?: boolean
}

/** What is taken from a whole document, in order. A fragment or a selection is spared these. */
export const DOCUMENT_PASSES: readonly Pass[] = [
  { name: 'frame', run: dropFrame },
  { name: 'link-bars', run: dropLinkBars },
  { name: 'overlays', run: dropOverlays },
  { name: 'comments', run: dropComments, isGuess: true, measuresFirst: true },
  { name: 'forms', run: dropForms, isGuess: true },
  { name: 'forms', run: dropSignUps, isGuess: true },
  { name: 'forms', run: dropRatings },
  { name: 'filters', run: dropFilters, isGuess: true },
  { name: 'sharing', run: dropSharing },
  { name: 'advertisements', run: dropAdvertisements },
  { name: 'post-details', run: dropPostDetails, isGuess: true },
  { name: 'related', run: dropRelated, isGuess: true, measuresFirst: true },
  { name: 'teasers', run: dropTrailingTeasers, isGuess: true },
  { name: 'after-article', run: dropAfterArticle, isGuess: true },
  { name: 'biography', run: dropBiographies, isGuess: true },
  { name: 'actions', run: dropActions },
  { name: 'footer', run: dropUnnamedFooter, isGuess: true },
  { name: 'placeholders', run: dropPlaceholders },
  { name: 'duplicates', run: dropDuplicates },
  { name: 'quotes', run: shortenQuotes },
]
