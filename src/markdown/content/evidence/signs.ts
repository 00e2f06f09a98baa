let count = 0
const next = (): Sign => count++

export type Sign = number

/**
 * A sign is a hint, from an element's name, role, class, id or style, of what it is for. A sign alone removes nothing:
 * each pass weighs it against the element's text and place. To add one, add a line here and a row to the vocabulary.
 */
export const Sign = {
  // Who can perceive it.
  ignored: next(),
  forAgents: next(),
  hidden: next(),
  /** Undoes `hidden` on wide screens. */
  shownWhenWide: next(),
  /** The version for narrow screens, or a copy that a script made. */
  spareCopy: next(),
  /** The version for wide screens or for one colour scheme. */
  variant: next(),
  screenReaderOnly: next(),
  ariaHidden: next(),
  /** One click or swipe shows it. */
  folded: next(),
  /** Shown only after something has happened: an error, a confirmation, an empty list. */
  status: next(),
  iconFont: next(),

  // The parts of a page.
  main: next(),
  content: next(),
  hero: next(),
  navigation: next(),
  /** Navigation that a page's own text never is: breadcrumbs, previous and next, editing. */
  pageLinks: next(),
  /** Often navigation, and often not. */
  menu: next(),
  tableOfContents: next(),
  sidebar: next(),
  header: next(),
  footer: next(),
  /** A header or footer of anything, which is the site's only at the very top or bottom of the page. */
  anyHeader: next(),
  anyFooter: next(),
  /** Asks something of the visitor: consent, feedback, a subscription. */
  prompt: next(),
  /** By its element or role a dialog, a search form, a menu or a toolbar. */
  widget: next(),
  /** By its name a dialog or a drop-down menu. */
  overlay: next(),
  advertisement: next(),
  related: next(),
  sharing: next(),
  filter: next(),
  /** The sizes, colours or other variants of what is on offer. */
  options: next(),
  comments: next(),
  comment: next(),
  replyForm: next(),
  biography: next(),
  /** What a forum says of a post's author. */
  authorPanel: next(),
  authorSignature: next(),
  postActions: next(),
  date: next(),

  // Plain elements that passes look for.
  link: next(),
  image: next(),
  heading: next(),
  button: next(),
  form: next(),
  field: next(),
  script: next(),
  drawing: next(),
  summary: next(),
  /** Has an `itemtype`. */
  item: next(),

  // Constructs that HTML has no element for.
  permalink: next(),
  /** What highlighters set beside code: line numbers, a copy button, the language's name. */
  gutter: next(),
  /** Shown over code when the pointer rests on it. */
  codePopup: next(),
  /** A label, link or pop-up that is no part of the code block that it stands in. */
  codeExtra: next(),
  /** A block element around one word of code. */
  codeWord: next(),
  code: next(),
  /** An inline element that is shown as a line of its own, as in highlighted code. */
  line: next(),
  signature: next(),
  /** The name of a member above its description. */
  memberTitle: next(),
  /** Says something of a member, such as "Readonly" or the version that added it. */
  flag: next(),
  sourceLink: next(),
  /** A number that marks a line of code, and the list that explains such numbers. */
  codeMarker: next(),
  markerList: next(),
  callout: next(),
  title: next(),
  tabs: next(),
  panel: next(),
  footnote: next(),
  math: next(),
  diagram: next(),
  table: next(),
  /** Sets its children side by side, so that they need no space between them. */
  row: next(),
  /** Loads a document that is not in the HTML, such as an API's specification. */
  viewer: next(),
  /** Has a directive of Vue or AngularJS, or one that turns them off. */
  template: next(),
  notTemplate: next(),
  obfuscatedAddress: next(),
  task: next(),
  bold: next(),
  notBold: next(),
  italic: next(),
  struck: next(),
  raised: next(),
  lowered: next(),
  /** Exported by Google Docs, which styles text through numbered classes. */
  exported: next(),
  wordListItem: next(),
  wordListMarker: next(),
} as const

export const SIGN_COUNT = count

/** The signs that may mark a part of the site around the page. */
export const FRAME_SIGNS: readonly Sign[] = [
  Sign.navigation,
  Sign.pageLinks,
  Sign.menu,
  Sign.tableOfContents,
  Sign.sidebar,
  Sign.header,
  Sign.footer,
  Sign.prompt,
  Sign.widget,
]
