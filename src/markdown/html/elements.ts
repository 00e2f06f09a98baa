/** Has no content and no end tag. */
export const VOID = 1 << 0
/** Its content is text up to the end tag, whatever that text looks like. */
export const RAW = 1 << 1
/** Starts on a line of its own. */
export const BLOCK = 1 << 2
/** Its start tag ends an open paragraph. */
export const ENDS_P = 1 << 3
/** An end tag inside it cannot close anything outside it. */
export const SCOPE = 1 << 4
/** Shows no text of the page. */
export const SILENT = 1 << 5
export const HEADING = 1 << 6
export const TABLE_PART = 1 << 7
/** Holds XML, where `/>` closes an element. */
export const FOREIGN = 1 << 8
/** Says something of the page as a whole. */
export const METADATA = 1 << 9

const GROUPS: readonly (readonly [traits: number, names: string])[] = [
  [VOID, 'area basefont br col embed frame img input keygen param source track wbr'],
  [VOID | METADATA, 'base link meta'],
  [RAW | SILENT | METADATA, 'title'],
  [VOID | BLOCK | ENDS_P, 'hr'],
  [RAW | SILENT, 'iframe noembed noframes script style textarea'],
  [RAW | BLOCK | ENDS_P, 'xmp'],
  [BLOCK | ENDS_P, 'address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption'],
  [BLOCK | ENDS_P, 'figure footer form header hgroup li listing main menu nav ol p pre search section summary ul'],
  [BLOCK | ENDS_P | HEADING, 'h1 h2 h3 h4 h5 h6'],
  [BLOCK | ENDS_P | SCOPE | TABLE_PART, 'table'],
  [BLOCK | SCOPE | TABLE_PART, 'caption td th'],
  [BLOCK | TABLE_PART, 'colgroup tbody tfoot thead tr'],
  [BLOCK, 'body head html legend'],
  [SCOPE | SILENT, 'template'],
  [SCOPE, 'object'],
  [SILENT, 'datalist rp select'],
  [SILENT | FOREIGN, 'svg'],
  [FOREIGN, 'math'],
  [
    0,
    'a abbr acronym audio b big button cite code del dfn em font i ins kbd label mark noscript optgroup option picture q',
  ],
  [0, 'rt ruby s samp small span strike strong sub sup time tt u var video path g use mi mn mo mrow'],
]

/** What the parser and the renderer need to know of each element. Any other name is an inline element. */
export const ELEMENTS: ReadonlyMap<string, number> = new Map(
  GROUPS.flatMap(([traits, names]) => names.split(' ').map((name) => [name, traits] as const)),
)
