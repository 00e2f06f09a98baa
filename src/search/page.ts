/** One of a page's own ids, with offsets into its Markdown. */
export interface SearchAnchor {
  /** Empty for a definition that has none. */
  readonly id: string
  readonly kind: 'heading' | 'definition' | 'block'
  readonly start: number
  readonly end?: number
}

export interface SearchPage {
  /** From the site's root. */
  readonly path: string
  readonly title: string
  /** Links that stay on the site are written from its root, or as `#id` within the page. */
  readonly markdown: string
  readonly anchors: readonly SearchAnchor[]
  readonly language?: string
  /** True for a translation or an old version. It is shown only where it clearly beats every current page. */
  readonly secondary?: boolean
  /** True for a page that seldom answers a question, such as a generated listing or a stub. It ranks lower. */
  readonly givesWay?: boolean
}
