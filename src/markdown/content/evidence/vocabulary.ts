import { Sign } from './signs.ts'

/** Where in a class or id a name must stand. Its words may be joined by hyphens, underscores, capitals or nothing. */
export type Position =
  | 'whole'
  | 'first'
  | 'last'
  | 'anywhere'
  /** Whole, or after a prefix of one or two letters such as `tw-` or `is-`. */
  | 'utility'
  /** As the frame of a whole site is named, not that of a card: `footer`, `site-footer`, `footer-wrapper`. */
  | 'siteWide'
  /** Last, and also as a BEM modifier after `--`, where other names only tell a state. */
  | 'modifier'

/** Names with spaces between them, under the generator or convention that they come from. */
type Names = Readonly<Record<string, string>>

/** Every name that is one of `starts` followed by one of `ends`. */
const each = (starts: string, ends: string): string =>
  starts
    .split(' ')
    .flatMap((start) => ends.split(' ').map((end) => `${start}-${end}`))
    .join(' ')

const BREAKPOINTS = 'sm md lg xl xxl 2xl'
const DISPLAYS = 'block flex grid inline table contents'
export const CALLOUT_KINDS = 'note tip hint info important warning caution danger attention error success seealso'

/** A class that starts with one of these tells a state, a topic or a colour, as `has-sidebar` and `tag-cookies` do. */
export const STATE_WORDS = 'has with without no not show hide tag category language lang bg text border'

// Each name stands under a place where it is used. `English` is the convention of calling a part by its plain English
// name, which themes and hand-written sites follow with no one origin.
export const VOCABULARY: readonly (readonly [sign: Sign, position: Position, names: Names])[] = [
  [Sign.hidden, 'utility', { 'Tailwind, Bulma': 'hidden' }],
  [Sign.hidden, 'whole', { Bootstrap: 'd-none' }],
  [Sign.hidden, 'whole', { Webflow: 'w-condition-invisible w-form-done w-form-fail' }],
  [Sign.shownWhenWide, 'first', { Tailwind: each(BREAKPOINTS, `${DISPLAYS} ${each('tw', DISPLAYS)}`) }],
  [Sign.shownWhenWide, 'first', { Bootstrap: each(each('d', BREAKPOINTS), DISPLAYS) }],
  [Sign.spareCopy, 'whole', { Tailwind: each(BREAKPOINTS, 'hidden'), Bootstrap: each(each('d', BREAKPOINTS), 'none') }],
  [Sign.spareCopy, 'whole', { 'Bootstrap 3': 'visible-xs hidden-md hidden-lg', Foundation: 'show-for-small-only' }],
  [
    Sign.spareCopy,
    'anywhere',
    { Bulma: 'mobile', 'Bootstrap 2': 'phone', English: 'mob', Slick: 'cloned', Swiper: 'slide-duplicate' },
  ],
  [
    Sign.variant,
    'anywhere',
    { 'Bootstrap 2': 'desktop tablet', 'HTML elements': 'marquee', 'Bootstrap 3': 'hidden-xs', Framer: 'ssr-variant' },
  ],
  [Sign.spareCopy, 'whole', { 'Shopify Dawn': 'price-sale' }],
  [Sign.variant, 'whole', { 'Shopify Dawn': 'price-regular' }],
  [Sign.variant, 'last', { 'MkDocs Material, Furo': 'only-light only-dark', Tailwind: 'dark-hidden dark-block' }],
  [Sign.screenReaderOnly, 'last', { 'Bootstrap, Tailwind': 'sr-only visually-hidden', English: 'screen-reader-only' }],
  [Sign.screenReaderOnly, 'last', { WordPress: 'screen-reader-text assistive-text', Foundation: 'show-for-sr' }],
  [Sign.folded, 'anywhere', { Bootstrap: 'accordion collapse carousel tab', 'Slick, Swiper': 'slide' }],
  [
    Sign.folded,
    'anywhere',
    {
      'schema.org': 'answer faq description',
      Materialize: 'collapsible',
      English: 'expander expanded more',
      Discourse: 'spoiler',
      'HTML elements': 'details',
    },
  ],
  [
    Sign.status,
    'anywhere',
    {
      Django: 'error errors',
      Bootstrap: 'success spinner toast',
      English: 'fail empty',
      'Semantic UI': 'loading',
      Bulma: 'loader',
      'HTML elements': 'template',
    },
  ],
  [
    Sign.status,
    'anywhere',
    {
      Bootstrap: 'alert tooltip popover',
      'Gravity Forms': 'confirmation',
      'ASP.NET': 'validation',
      Bulma: 'notification',
      WordPress: 'no-results',
    },
  ],
  [
    Sign.folded,
    'anywhere',
    { 'WOW.js': 'wow', Confluence: 'expand-content', English: 'monthly yearly annual annually' },
  ],
  [Sign.iconFont, 'first', { 'Material Icons': 'material-icons material-symbols' }],

  [
    Sign.content,
    'siteWide',
    { English: 'content contents main-content', 'HTML elements': 'main', MediaWiki: 'body-content' },
  ],
  [
    Sign.content,
    'siteWide',
    { 'hAtom, WordPress': `post entry article ${each('post entry article', 'body content')}` },
  ],
  [Sign.content, 'siteWide', { English: `doc docs ${each('doc docs', 'body content')}` }],
  [Sign.hero, 'anywhere', { 'Docusaurus, Bulma': 'hero', Bootstrap: 'jumbotron' }],
  [Sign.navigation, 'anywhere', { Bootstrap: 'nav navbar', DocBook: 'navheader navfooter', Doxygen: 'navpath navrow' }],
  [
    Sign.navigation,
    'anywhere',
    { 'ARIA roles': 'navigation menu-bar', English: 'navlink navlinks navlist subnav subnavbar' },
  ],
  [Sign.navigation, 'anywhere', { English: each('top side main site left', 'nav navbar menu') }],
  [Sign.pageLinks, 'anywhere', { Bootstrap: 'breadcrumb pagination pager', Django: 'breadcrumbs paginator' }],
  [
    Sign.pageLinks,
    'anywhere',
    {
      'PyData Sphinx Theme': 'prev-next',
      English: 'next-prev skip-nav',
      WordPress: 'skip-link',
      Docusaurus: 'skip-to back-to-top',
    },
  ],
  [Sign.pageLinks, 'anywhere', { Docusaurus: 'edit-this-page', VitePress: 'edit-link', English: 'edit-page' }],
  [Sign.pageLinks, 'anywhere', { MediaWiki: 'edit-section', WordPress: 'post-navigation' }],
  [
    Sign.pageLinks,
    'anywhere',
    { English: each('lang language version theme', 'switch switcher selector picker toggle') },
  ],
  [Sign.menu, 'anywhere', { Bulma: 'menu tabs', 'ARIA roles': 'toolbar', English: 'social share', Sphinx: 'related' }],
  [
    Sign.tableOfContents,
    'anywhere',
    { MediaWiki: 'toc', Docusaurus: 'table-of-contents', English: 'on-this-page outline-nav' },
  ],
  [Sign.tableOfContents, 'whole', { Docutils: 'contents' }],
  [
    Sign.sidebar,
    'anywhere',
    { 'Semantic UI': 'sidebar', English: 'side-panel leftsidebar rightsidebar', Sphinx: 'sphinxsidebar' },
  ],
  [Sign.sidebar, 'whole', { WordPress: 'widget-area' }],
  [
    Sign.header,
    'siteWide',
    { 'HTML elements': 'header', 'ARIA roles': 'banner', English: 'top top-bar', WordPress: 'masthead', YUI: 'hd' },
  ],
  [Sign.header, 'siteWide', { 'Docusaurus, Shopify': 'announcement announcement-bar', English: 'promo-bar' }],
  [Sign.footer, 'siteWide', { 'HTML elements': 'footer', English: 'foot copyright', WordPress: 'colophon', YUI: 'ft' }],
  [Sign.footer, 'last', { Elementor: 'location-footer', MediaWiki: 'printfooter' }],
  [Sign.anyHeader, 'anywhere', { 'HTML elements': 'header' }],
  [Sign.anyFooter, 'anywhere', { 'HTML elements': 'footer' }],
  [Sign.prompt, 'anywhere', { English: `cookie cookies ${each('cookie', 'bar banner notice consent')} consent gdpr` }],
  [Sign.prompt, 'anywhere', { English: 'feedback newsletter', OneTrust: 'onetrust' }],
  [Sign.pageLinks, 'whole', { 'Google Programmable Search': 'nocontent', Yahoo: 'robots-nocontent' }],
  [
    Sign.overlay,
    'anywhere',
    { Bootstrap: 'modal offcanvas dropdown-menu', 'Semantic UI': 'popup', Shopify: 'drawer', English: 'flyout' },
  ],
  [Sign.overlay, 'anywhere', { 'Magnific Popup': 'mfp-hide', Webflow: 'w-dropdown-list', Primer: 'select-menu' }],
  [Sign.widget, 'whole', { Doxygen: 'sr-page' }],
  [Sign.advertisement, 'anywhere', { English: 'ad ads advert advertisement', AdSense: 'adsbygoogle' }],
  [Sign.related, 'anywhere', { English: 'related recommended similar trending read-next', Shopify: 'recommendations' }],
  [Sign.related, 'anywhere', { English: each('recent latest popular more other', 'posts articles stories') }],
  [Sign.related, 'anywhere', { WooCommerce: 'upsell upsells cross-sell cross-sells', Jetpack: 'relatedposts' }],
  [Sign.related, 'anywhere', { Shopify: 'recently-viewed', YARPP: 'yarpp', Discourse: 'more-topics' }],
  [Sign.sharing, 'anywhere', { English: 'share sharing social socials', Jetpack: 'sharedaddy', AddToAny: 'addtoany' }],
  [Sign.filter, 'anywhere', { English: 'filter filters sort sorting', Shopify: 'facet facets' }],
  [Sign.filter, 'anywhere', { 'Salesforce Commerce': 'refinement refinements', WooCommerce: 'layered-nav' }],
  [Sign.options, 'anywhere', { Shopify: 'swatch swatches variant-picker', WooCommerce: 'variations' }],
  [
    Sign.options,
    'anywhere',
    { English: `sizes ${each('size color colour variant product', 'options selector list')}` },
  ],
  [Sign.comments, 'anywhere', { WordPress: 'comments comment-list', Disqus: 'disqus-thread', wpDiscuz: 'wpdcom' }],
  [Sign.comments, 'anywhere', { English: 'comment-area comment-section comment-thread' }],
  [Sign.comment, 'anywhere', { 'WordPress, Drupal': 'comment' }],
  [Sign.replyForm, 'anywhere', { WordPress: 'respond comment-form', XenForo: 'quick-reply', English: 'reply-form' }],
  [
    Sign.biography,
    'anywhere',
    { English: `bio about-author about-the-author ${each('author', 'box card info description')}` },
  ],
  [Sign.biography, 'anywhere', { 'Simple Author Box': 'saboxplugin', Starbox: 'abh-box' }],
  [Sign.authorPanel, 'anywhere', { phpBB: 'postprofile', SMF: 'poster', MyBB: 'post-author', FluxBB: 'postleft' }],
  [Sign.authorPanel, 'anywhere', { 'XenForo, vBulletin': 'user-info', Invision: 'author-pane author-column' }],
  [Sign.authorPanel, 'modifier', { XenForo: 'cell-user message-user' }],
  [Sign.authorSignature, 'anywhere', { 'phpBB, XenForo, SMF': 'signature', FluxBB: 'postsignature' }],
  [Sign.postActions, 'anywhere', { English: 'actions buttons controls reactions', XenForo: 'action-bar' }],
  [Sign.postActions, 'anywhere', { 'Discourse, Stack Exchange': 'post-menu', SMF: 'quickbuttons' }],
  [Sign.date, 'anywhere', { English: 'date', WordPress: 'byline', hAtom: 'published' }],

  [Sign.permalink, 'anywhere', { Sphinx: 'header-link', Docusaurus: 'hash-link', AnchorJS: 'anchorjs' }],
  [Sign.permalink, 'anywhere', { 'GitHub, rustdoc': 'anchor', Bikeshed: 'self-link', English: 'permalink' }],
  [
    Sign.gutter,
    'anywhere',
    { Pygments: 'lineno linenos linenodiv', Prism: 'line-number line-numbers', Chroma: 'ln lnt' },
  ],
  [
    Sign.gutter,
    'anywhere',
    { Rouge: 'gutter', Tailwind: 'select-none', English: 'line-num line-nums', Prism: 'copy clipboard' },
  ],
  [Sign.gutter, 'anywhere', { 'sphinx-copybutton': 'copybutton' }],
  [Sign.gutter, 'last', { VitePress: 'lang', English: `language ${each('lang language', 'label name')}` }],
  [Sign.codePopup, 'whole', { Twoslash: 'twoslash-popup-container twoslash-completion-list' }],
  [Sign.codeExtra, 'whole', { 'Shiki Twoslash': 'language-id playground-link', 'Floating Vue': 'v-popper-popper' }],
  [Sign.codeWord, 'whole', { Twoslash: 'twoslash-hover' }],
  [Sign.codePopup, 'whole', { Doxygen: 'ttc', 'MathJax 2': 'mathjax-preview' }],
  [Sign.code, 'whole', { Doxygen: 'fragment', 'Pygments, Gists': 'highlight', SyntaxHighlighter: 'syntaxhighlighter' }],
  [
    Sign.code,
    'whole',
    { 'HTML elements': 'code', Mintlify: 'code-block', CodeMirror: 'cm-content', Tailwind: 'whitespace-pre' },
  ],
  [Sign.line, 'last', { 'Shiki, Prism, Doxygen, Gists': 'line' }],
  [Sign.line, 'whole', { Tailwind: 'block' }],
  [Sign.signature, 'whole', { Sphinx: 'sig', Javadoc: 'member-signature type-signature', English: 'signature' }],
  [Sign.signature, 'whole', { Texinfo: 'def deffn defun' }],
  [Sign.signature, 'whole', { TypeDoc: 'tsd-signature', rustdoc: 'code-header' }],
  [Sign.signature, 'whole', { Doxygen: 'memname memtemplate compound-templ-params mem-templ-params' }],
  [Sign.signature, 'whole', { Doxygen: each('mem-item mem-templ-item', 'left right') }],
  [Sign.memberTitle, 'whole', { Doxygen: 'memtitle', rustdoc: 'structfield' }],
  [Sign.flag, 'whole', { TypeDoc: 'tsd-tag', rustdoc: 'since', Doxygen: 'ingroups' }],
  [Sign.sourceLink, 'whole', { rustdoc: 'src srclink', Sphinx: 'viewcode-link' }],
  [Sign.codeMarker, 'whole', { Asciidoctor: 'conum', DocBook: 'co' }],
  [Sign.markerList, 'whole', { Asciidoctor: 'colist', DocBook: 'calloutlist' }],
  [Sign.callout, 'last', { Docutils: 'admonition', Asciidoctor: 'admonitionblock', MDN: 'notecard' }],
  [Sign.callout, 'last', { Bootstrap: 'alert', VitePress: 'custom-block', 'Notion, Quarto': 'callout' }],
  [Sign.callout, 'last', { 'GitHub, Docusaurus': each('admonition alert callout', CALLOUT_KINDS) }],
  [Sign.callout, 'last', { Confluence: 'information-macro' }],
  [Sign.callout, 'whole', { DocBook: CALLOUT_KINDS }],
  [Sign.callout, 'modifier', { Starlight: each('aside', CALLOUT_KINDS) }],
  [
    Sign.title,
    'anywhere',
    { Docutils: 'title', 'ARIA roles': 'heading', 'HTML elements': 'label', Bootstrap: 'badge', Doxygen: 'mlabel' },
  ],
  [
    Sign.tabs,
    'anywhere',
    {
      Bulma: 'tabs',
      'ARIA roles': 'tab-list',
      'Material Components': 'tab-bar',
      English: 'tab-nav',
      PyMdown: 'tabbed',
      'Sphinx Design': 'tab-set',
    },
  ],
  [Sign.tabs, 'anywhere', { English: 'tab-labels' }],
  [Sign.panel, 'last', { Bootstrap: 'tab-pane', 'ARIA roles': 'tab-panel' }],
  [Sign.footnote, 'anywhere', { 'Pandoc, Docutils': 'footnote footnotes', MediaWiki: 'references' }],
  [Sign.footnote, 'anywhere', { 'DPUB-ARIA roles': 'endnote endnotes noteref', Pandoc: 'fnref' }],
  [Sign.math, 'whole', { KaTeX: 'katex katex-display', 'Pandoc, Sphinx': 'math', MediaWiki: 'mwe-math-element' }],
  [Sign.math, 'whole', { PyMdown: 'arithmatex', Doxygen: 'formula-inl formula-dsp' }],
  [Sign.math, 'first', { 'MathJax 2': 'mathjax' }],
  [Sign.table, 'last', { 'HTML elements': 'table' }],
  [Sign.diagram, 'whole', { Mermaid: 'mermaid' }],
  [Sign.row, 'utility', { 'Tailwind, Bootstrap': 'flex grid inline-flex inline-grid' }],
  [Sign.exported, 'whole', { 'Google Docs': 'doc-content' }],
  [Sign.task, 'whole', { Notion: 'checkbox-on checkbox-off', Confluence: 'inline-task-list' }],
]
