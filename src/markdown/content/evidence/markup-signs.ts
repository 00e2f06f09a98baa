import { AGENTS_ONLY_ATTRIBUTE, IGNORE_ATTRIBUTES } from '../../html/names.ts'
import { Sign } from './signs.ts'

type Table = readonly (readonly [sign: Sign, names: string])[]

function byName(table: Table): ReadonlyMap<string, Sign> {
  return new Map(table.flatMap(([sign, names]) => names.split(' ').map((name) => [name, sign] as const)))
}

export const ELEMENT_SIGNS = byName([
  [Sign.main, 'main'],
  [Sign.content, 'article'],
  [Sign.navigation, 'nav'],
  [Sign.sidebar, 'aside'],
  [Sign.header, 'header'],
  [Sign.footer, 'footer'],
  [Sign.widget, 'search dialog'],
  [Sign.button, 'button'],
  [Sign.code, 'pre'],
  [Sign.math, 'mjx-container'],
  [Sign.script, 'script'],
  [Sign.link, 'a'],
  [Sign.image, 'img'],
  [Sign.drawing, 'svg'],
  [Sign.summary, 'summary'],
  [Sign.heading, 'h1 h2 h3 h4 h5 h6'],
  [Sign.form, 'form'],
  [Sign.field, 'input select textarea'],
  [Sign.date, 'time'],
  [Sign.hidden, 'noscript'],
  [Sign.viewer, 'redoc rapi-doc elements-api'],
])

export const ROLE_SIGNS = byName([
  [Sign.main, 'main'],
  [Sign.content, 'article'],
  [Sign.navigation, 'navigation'],
  [Sign.pageLinks, 'doc-pagelist'],
  [Sign.tableOfContents, 'doc-toc'],
  [Sign.sidebar, 'complementary'],
  [Sign.header, 'banner'],
  [Sign.footer, 'contentinfo'],
  [Sign.widget, 'search dialog alertdialog menu menubar menuitemradio menuitemcheckbox toolbar listbox'],
  [Sign.hidden, 'tooltip'],
  [Sign.status, 'alert status'],
  [Sign.comment, 'comment'],
  [Sign.callout, 'doc-tip doc-notice'],
  [Sign.title, 'heading'],
  [Sign.table, 'table grid treegrid'],
  [Sign.tabs, 'tablist'],
  [Sign.panel, 'tabpanel'],
  [Sign.options, 'radiogroup'],
  [Sign.task, 'checkbox'],
  [Sign.footnote, 'doc-footnote doc-endnote doc-endnotes doc-noteref'],
])

/** Attributes that are a sign whatever their value. Each must also be listed in html/names.ts. */
export const ATTRIBUTE_SIGNS = byName([
  [Sign.ignored, IGNORE_ATTRIBUTES.join(' ')],
  [Sign.forAgents, AGENTS_ONLY_ATTRIBUTE],
  [Sign.line, 'data-line'],
  [Sign.item, 'itemtype'],
  [Sign.math, 'data-formula data-latex data-tex'],
  [Sign.template, 'v-cloak v-if v-else v-else-if v-for v-show ng-cloak ng-if ng-show ng-repeat ng-app ng-controller'],
  [Sign.template, 'data-ng-app data-ng-controller'],
  [Sign.notTemplate, 'v-pre ng-non-bindable'],
  // Alpine.js and Animate On Scroll.
  [Sign.folded, 'x-show x-collapse data-aos'],
  [Sign.widget, 'aria-modal'],
  [Sign.hidden, 'popover'],
  [Sign.obfuscatedAddress, 'data-cfemail'],
])

/** Declarations in a `style` attribute, as patterns without capturing groups. */
export const STYLE_SIGNS: readonly (readonly [sign: Sign, declaration: string])[] = [
  [Sign.hidden, 'display: none|visibility: hidden'],
  [Sign.gutter, '(?:-\\w+-)?user-select: none'],
  [Sign.code, 'white-space: pre\\s*(?=;|$)'],
  [Sign.line, 'display: block'],
  [Sign.row, 'display: (?:inline-)?(?:flex|grid)'],
  // Google Docs and Word.
  [Sign.bold, 'font-weight: (?:bold|[6-9]00)'],
  [Sign.notBold, 'font-weight: (?:normal|[1-4]00)'],
  [Sign.italic, 'font-style: italic'],
  [Sign.struck, 'text-decoration(?:-line)?: line-through'],
  [Sign.raised, 'vertical-align: super'],
  [Sign.lowered, 'vertical-align: sub'],
  [Sign.wordListItem, 'mso-list: l\\d'],
  [Sign.wordListMarker, 'mso-list: ignore'],
  // Fumadocs.
  [Sign.callout, '--callout-color: '],
]
