// A sign is a hint, from an element's name, role, class or id, of what it is for. A sign alone drops nothing: the files
// beside this one weigh it against the element's text and place.

export const HIDDEN = 1 << 0
/** Undoes HIDDEN on wide screens. */
export const SHOWN = 1 << 1
/** For screen readers only. */
export const SPOKEN = 1 << 2
/** For eyes only. */
export const UNSPOKEN = 1 << 3
export const IGNORED = 1 << 4
export const MAIN = 1 << 5
export const CONTENT = 1 << 6
export const NAVIGATION = 1 << 7
/** Navigation that a page's own text never is: breadcrumbs, previous and next, sharing, editing. */
export const WAYFINDING = 1 << 8
/** Often navigation, and often not. */
export const MENU = 1 << 9
export const CONTENTS = 1 << 10
export const SIDEBAR = 1 << 11
export const HEADER = 1 << 12
export const FOOTER = 1 << 13
/** Asks something of the visitor: consent, feedback, a subscription. */
export const PROMPT = 1 << 14
export const WIDGET = 1 << 15
export const CONTROL = 1 << 16
export const PERMALINK = 1 << 17
/** What highlighters set beside code: line numbers, a copy button, the language's name. */
export const GUTTER = 1 << 18
export const CODE = 1 << 19
export const SIGNATURE = 1 << 20
export const CALLOUT = 1 << 21
export const TITLE = 1 << 22
export const TABS = 1 << 23
export const PANEL = 1 << 24
export const FOOTNOTE = 1 << 25
export const MATH = 1 << 26
export const DIAGRAM = 1 << 27
/** Sets its children side by side, so that they need no space between them. */
export const ROW = 1 << 28
export const LINK = 1 << 29
export const TABLE = 1 << 30
/** An inline element that is shown as a line of its own, as in highlighted code. */
export const LINE = 1 << 31

/** The signs that may mark a part of the site around the page. */
export const CHROME = NAVIGATION | WAYFINDING | MENU | CONTENTS | SIDEBAR | HEADER | FOOTER | PROMPT | WIDGET
/** The signs that an id can give. */
export const PART_SIGNS = CHROME | CONTENT | FOOTNOTE

type Table = readonly (readonly [signs: number, names: string])[]

const byName = (table: Table): ReadonlyMap<string, number> =>
  new Map(table.flatMap(([signs, names]) => names.split(' ').map((name) => [name, signs] as const)))

export const ELEMENT_SIGNS = byName([
  [MAIN, 'main'],
  [CONTENT, 'article'],
  [NAVIGATION, 'nav'],
  [SIDEBAR, 'aside'],
  [HEADER, 'header'],
  [FOOTER, 'footer'],
  [WIDGET, 'search dialog'],
  [CONTROL, 'button'],
  [CODE, 'pre'],
  [MATH, 'mjx-container script'],
  [LINK, 'a'],
  [HIDDEN, 'noscript'],
])

export const ROLE_SIGNS = byName([
  [MAIN, 'main'],
  [CONTENT, 'article'],
  [NAVIGATION, 'navigation'],
  [WAYFINDING, 'doc-pagelist'],
  [CONTENTS, 'doc-toc'],
  [SIDEBAR, 'complementary'],
  [HEADER, 'banner'],
  [FOOTER, 'contentinfo'],
  [WIDGET, 'search dialog alertdialog menu menubar toolbar listbox'],
  [HIDDEN, 'tooltip'],
  [CALLOUT, 'doc-tip doc-notice'],
  [TITLE, 'heading'],
  [TABLE, 'table grid treegrid'],
  [TABS, 'tablist'],
  [PANEL, 'tabpanel'],
  [FOOTNOTE, 'doc-footnote doc-endnote doc-endnotes doc-noteref'],
])

export const CALLOUT_KINDS = 'note|tip|hint|info|important|warning|caution|danger|attention|error|success|seealso'

/** The frame of a whole site, as opposed to that of a card or a table. */
const siteWide = (words: string): RegExp =>
  new RegExp(`^(?:(?:site|page|global|main|[a-z]{1,3})-)?(?:${words})(?:-(?:wrap|wrapper|container|area|text))?$`)
const anyWord = (words: string): RegExp => new RegExp(`(?:^|-)(?:${words})(?:$|-)`)
const lastWord = (words: string): RegExp => new RegExp(`(?:^|-)(?:${words})$`)
const exactly = (words: string): RegExp => new RegExp(`^(?:${words})$`)

/** Patterns for one class or id, written in lower case with a hyphen between its words. */
export const NAME_SIGNS: readonly (readonly [signs: number, pattern: RegExp])[] = [
  [HIDDEN, exactly('hidden|d-none|is-hidden|(?:[a-z]{2}-)hidden|material-(?:icons|symbols).*|ttc|math-jax-preview')],
  [SHOWN, /^(?:(?:sm|md|lg|x+l|2xl):(?:[a-z]{2}-)?|d-(?:sm|md|lg|x+l)-)(?:block|flex|grid|inline|table|contents)/],
  [SPOKEN, lastWord('sr-only|visually-?hidden|screen-reader-(?:text|only)|assistive-text')],
  [CONTENT, siteWide('contents?|main|main-?content|body-?content|(?:post|entry|article|docs?)(?:-body|-content)?')],
  [
    NAVIGATION,
    anyWord('(?:top|side|sub|main|site|left)?nav(?:bar|header|footer|links?|list|path|row\\d?)?|navigation'),
  ],
  [NAVIGATION, anyWord('(?:top|side|main|site|left)-?menu|menu-?bar')],
  [WAYFINDING, anyWord('bread-?crumbs?|pagination|pager|paginator|prev-?next|next-?prev|skip-?(?:link|nav|to)')],
  [WAYFINDING, anyWord('edit-?(?:this-page|page|link|section)|share-(?:buttons?|links|bar)|social-share|back-to-top')],
  [WAYFINDING, anyWord('(?:lang|language|version|theme)-(?:switch|switcher|selector|picker|toggle)')],
  [MENU, anyWord('menu|tabs|toolbar|related|social|share')],
  [CONTENTS, anyWord('toc|table-of-contents|on-this-page|outline-nav')],
  [CONTENTS, exactly('contents')],
  [SIDEBAR, /sidebar(?:$|-)|(?:^|-)side-(?:bar|panel)(?:$|-)|^widget-area$/],
  [HEADER, siteWide('header|hd|masthead|banner|top|top-?bar|announcement(?:-bar)?')],
  [FOOTER, siteWide('footer|foot|ft|colophon|copyright')],
  [PROMPT, anyWord('cookies?|cookie(?:bar|banner|notice|consent)|consent|gdpr|onetrust|feedback|newsletter')],
  [PERMALINK, anyWord('header-?link|permalink|self-?link|anchor|hash-link|anchorjs')],
  [GUTTER, anyWord('line-?(?:nos?|nums?|numbers?)|linenodiv|gutter|lnt?|select-none|copy|copybutton|clipboard')],
  [GUTTER, lastWord('lang|language|(?:lang|language)-(?:label|name)')],
  [CODE, exactly('fragment|code|code-?block|highlight|syntaxhighlighter|cm-content|whitespace-pre')],
  [LINE, /(?:^|-)line$|^block$/],
  [SIGNATURE, exactly('sig|signature|member-signature|type-signature|def|deffn|defun')],
  [CALLOUT, lastWord(`(?:admonition|admonitionblock|callout|alert|notecard|custom-block)(?:-(?:${CALLOUT_KINDS}))?`)],
  [CALLOUT, new RegExp(`(?:^|aside-)(?:${CALLOUT_KINDS})$`)],
  [TITLE, anyWord('title|heading|m?label|badge')],
  [TABS, anyWord('tabs|tabbed|tab-?(?:list|set|bar|labels|nav)')],
  [PANEL, lastWord('tab-?(?:pane|panel)')],
  [FOOTNOTE, anyWord('footnotes?|endnotes?|noteref|fnref|references')],
  [MATH, exactly('katex|katex-display|math|mwe-math-element|arithmatex|formula-(?:inl|dsp)|math-jax(?:-.*)?')],
  [TABLE, lastWord('table')],
  [DIAGRAM, exactly('mermaid')],
  [ROW, exactly('(?:d-|inline-|[a-z]{2}-)?(?:flex|grid)')],
]

/** A class that tells a state, a topic or a colour, such as `has-sidebar` or `tag-cookies`, names no part of a page. */
export const NOT_A_PART =
  /^(?:has|with|without|no|show|hide|tag|category|language|lang|bg|text|border)-(?!switch|sel|pick|label|name)|[[/]/

export const STYLE_SIGNS: readonly (readonly [signs: number, pattern: RegExp])[] = [
  [HIDDEN, /(?:^|[\s;])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i],
  [GUTTER, /user-select\s*:\s*none/i],
  [CODE, /white-space\s*:\s*pre\s*(?:;|$)/i],
  [LINE, /display\s*:\s*block/i],
  [ROW, /display\s*:\s*(?:inline-)?(?:flex|grid)/i],
]
