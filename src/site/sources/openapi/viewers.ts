// Finds the OpenAPI descriptions that a page shows through Swagger UI, Redoc, Scalar or a similar viewer.
import { parse } from '../../../markdown/html/parse.ts'
import { convertPage } from '../../../markdown/page.ts'
import { lastSegment } from '../../paths.ts'

export interface Viewer {
  /** The descriptions' URLs, as the page spells them. */
  readonly descriptions: readonly string[]
  /** The scripts and settings files that may name a description, as Swagger UI's `swagger-initializer.js` does. */
  readonly settings: readonly string[]
  /** The `href` of the page's `<base>`. */
  readonly base?: string
}

const SIGN =
  /swagger-?ui|swagger-init|<redoc|Redoc\.init|createApiReference|id=["']?api-reference|<rapi-doc|<elements-api|<openapi-explorer/i

/** The attribute in which each viewer's element names its description. */
const ELEMENTS: Readonly<Record<string, string>> = {
  redoc: 'spec-url',
  'rapi-doc': 'spec-url',
  'rapi-doc-mini': 'spec-url',
  'openapi-explorer': 'spec-url',
  'elements-api': 'apidescriptionurl',
  'swagger-ui': 'src',
}

const STARTS_VIEWER = /SwaggerUI|Redoc\.init|createApiReference|configObject/
const URL_SETTING = /(?:\b(?:url|specUrl|swaggerUrl)\\?["']?\s*[:=]\s*|Redoc\.init\(\s*)\\?["'`]([^"'`\s\\]+)/g
/** How @fastify/swagger-ui names its description. */
const URL_BELOW_PAGE = /\burl: resolveUrl\('\.\/([^']+)/g
const INLINE_DESCRIPTION = /\b(?:openapi|swagger)\\?["']?\s*:\s*\\?["'][23]\./
const SETTINGS_URL = /\bconfigUrl["']?\s*:\s*["']([^"'\s]+)/g
const INITIALIZER = /(?:^|\/)(?:swagger-(?:initializer|ui-init|config)|index)\.js(?:\?|$)/

/** A viewer's tags are in the head or at the end of the body, so this many bytes are searched at each end. */
const SEARCHED_BYTES = 12_000

/** A quick test that spares most pages the parse. */
export function mayShowDescription(html: Uint8Array): boolean {
  const ends =
    html.length > 2 * SEARCHED_BYTES ? [html.subarray(0, SEARCHED_BYTES), html.subarray(-SEARCHED_BYTES)] : [html]
  return ends.some((bytes) => SIGN.test(new TextDecoder().decode(bytes)))
}

/** Whether a viewer's page says more than its title and the link that the converter writes for the viewer. */
export function hasOwnText(html: string): boolean {
  const { isShell, markdown } = convertPage(html)
  return !isShell && markdown.replace(/^# .*|^\[.*\)$/gm, '').trim() !== ''
}

const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1] ?? '')

/** What a viewer's script or its JSON settings name. `page` is the path of the viewer's page. */
export function viewerInSettings(text: string, page = '/'): Viewer {
  const code = text.replace(/^[ \t]*\/\/.*/gm, '').replaceAll('\\/', '/')
  // The URLs in a description that is written into the script are its servers and links.
  if (INLINE_DESCRIPTION.test(code)) return { descriptions: [], settings: [] }
  const belowPage = captures(code, URL_BELOW_PAGE).map((name) =>
    page.endsWith('/') ? name : `${lastSegment(page)}/${name}`,
  )
  return { descriptions: [...captures(code, URL_SETTING), ...belowPage], settings: captures(code, SETTINGS_URL) }
}

/** The description that swagger-ui-express and NestJS write into `swagger-ui-init.js`, as JSON. */
export function embeddedDescription(script: string): string | undefined {
  const opening = /^\s*window\.onload[\s\S]*?\n {2}"swaggerDoc": (?=\{\n)/.exec(script.slice(0, 2000))?.[0]
  const end = opening ? script.indexOf('\n  }', opening.length) : -1
  return opening && end >= 0 ? `${script.slice(opening.length, end)}}` : undefined
}

export function viewerOf(html: string): Viewer {
  const tree = parse(html)
  const found: { descriptions: string[]; settings: string[]; base?: string } = { descriptions: [], settings: [] }
  const add = ({ descriptions = [], settings = [] }: Partial<Viewer>): void => {
    found.descriptions.push(...descriptions.filter(Boolean))
    found.settings.push(...settings)
  }
  for (let node = 1; node < tree.size; node++) {
    const name = tree.name(node)
    const attribute = (wanted: string): string => tree.attribute(node, wanted) ?? ''
    if (name === 'base') found.base ??= attribute('href')
    else if (Object.hasOwn(ELEMENTS, name)) add({ descriptions: [attribute(ELEMENTS[name] as string)] })
    else if (name === 'script' && attribute('id') === 'api-reference') {
      add({ descriptions: [attribute('data-url'), ...viewerInSettings(attribute('data-configuration')).descriptions] })
    } else if (name === 'script' && /swagger/i.test(html) && INITIALIZER.test(attribute('src'))) {
      add({ settings: [attribute('src')] })
    }
  }
  tree.release()
  for (const script of html.split(/<script\b/i).slice(1)) {
    const code = script.slice(script.indexOf('>') + 1).split(/<\/script/i, 1)[0] ?? ''
    if (STARTS_VIEWER.test(code)) add(viewerInSettings(code))
  }
  return found
}

/** Whether a page names a description for its viewer, or a file that may. */
export function hasViewer(html: Uint8Array): boolean {
  if (!mayShowDescription(html)) return false
  const { descriptions, settings } = viewerOf(new TextDecoder().decode(html))
  return descriptions.length + settings.length > 0
}
