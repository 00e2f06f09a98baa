import { findNamed } from '../html/search.ts'
import type { Node, Tree } from '../html/tree.ts'
import type { Renderer } from './renderer.ts'

/** Prism, Shiki, highlight.js and Rouge; Sphinx and GitHub; SyntaxHighlighter; Pandoc; Org mode; Gists. */
const IN_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+|src-|data type-)([^\s;]+)/g
const ATTRIBUTES = ['data-language', 'data-lang', 'language', 'data-tagsearch-lang']
const NAME = /^[^\s`\\&<\p{Cc}]{1,32}$/u
const NOT_LANGUAGES = new Set('default none plain plaintext undefined null auto rouge line lines wrapper'.split(' '))
/** Names that are a language even as a bare class, as rustdoc and highlight.js write them. */
const KNOWN = new Set(
  `bash c cpp csharp css diff go haskell html ini java javascript js json jsx kotlin lisp lua perl php python ruby rust
  scala sh shell sql swift toml ts tsx typescript xml yaml`.split(/\s+/),
)
/** How many elements may be wrapped around a block by its highlighter. */
const MAX_WRAPPERS = 3

const isLanguage = (name: string | undefined): name is string =>
  name !== undefined && NAME.test(name) && !NOT_LANGUAGES.has(name)

function statedOn(tree: Tree, node: Node): string | undefined {
  if (tree.from(node) === tree.to(node)) return undefined
  // Confluence keeps SyntaxHighlighter's parameters in an attribute of their own.
  const classes = tree.attribute(node, 'data-syntaxhighlighter-params') ?? tree.classes(node)
  IN_CLASS.lastIndex = 0
  for (let match = IN_CLASS.exec(classes); match; match = IN_CLASS.exec(classes)) {
    if (isLanguage(match[1])) return match[1]
  }
  const stated = ATTRIBUTES.map((name) => tree.attribute(node, name)).find(isLanguage)
  const isCode = tree.name(node) === 'pre' || tree.name(node) === 'code'
  return stated ?? (isCode ? classes.split(' ').find((name) => KNOWN.has(name)) : undefined)
}

/** The language of a code block, from its `<code>`, itself or its wrappers; '' if none says. */
export function codeLanguageOf({ tree, wrapperLanguages }: Renderer, block: Node): string {
  const code = findNamed(tree, block, 'code')
  let language = code ? statedOn(tree, code) : undefined
  for (let node = block, level = 0; !language && node && level <= MAX_WRAPPERS; node = tree.parent(node)) {
    if (tree.name(node) === 'body' || tree.name(node) === 'html') break
    if (node !== block && !wrapperLanguages.has(node)) wrapperLanguages.set(node, statedOn(tree, node))
    language = node === block ? statedOn(tree, node) : wrapperLanguages.get(node)
    // A table that sets line numbers beside the code is one wrapper.
    if (!['td', 'tr', 'tbody', 'table'].includes(tree.name(node))) level++
  }
  return language ?? ''
}

const COMMENTS: readonly (readonly [languages: RegExp, start: string, end?: string])[] = [
  [
    /^(?:(?:ba|z)?sh|shell\w*|py|python|rb|ruby|perl|r|ya?ml|toml|ini|docker\w*|make\w*|nginx|elixir|powershell|console|hcl|graphql)$/,
    '#',
  ],
  [/^(?:sql|lua|haskell)$/, '--'],
  [/^(?:html|xml|svg|vue|vue-html|svelte|md|markdown)$/, '<!--', ' -->'],
  [/^css$/, '/*', ' */'],
  [
    /^(?:c|cpp|c\+\+|csharp|cs|dart|go|gradle|groovy|java|javascript|jsx?|kotlin|php|rust|scala|scss|swift|tsx?|typescript)$/,
    '//',
  ],
]
/** In these, `#` starts a comment only at the start of a line. */
const ONLY_WHOLE_LINES = /^(?:ini|docker\w*)$/

/** Whether a comment can follow code on the same line, in a way that we know. */
export function hasLineComments(language: string): boolean {
  return !ONLY_WHOLE_LINES.test(language) && COMMENTS.some(([languages]) => languages.test(language))
}

/** A text as a comment at the end of a line of code. */
export function commentIn(language: string, text: string): string {
  const [, start = '//', end = ''] = COMMENTS.find(([languages]) => languages.test(language)) ?? []
  return `${start} ${text}${end}`
}
