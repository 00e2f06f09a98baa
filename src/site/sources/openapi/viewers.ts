// Finds the OpenAPI descriptions that a page shows through Swagger UI, Redoc, Scalar or a similar viewer.
import { parse } from '../../../markdown/html/parse.ts'

export interface Viewer {
  /** The descriptions' URLs, as the page spells them. */
  readonly descriptions: readonly string[]
  /** The scripts and settings files that may name a description, as Swagger UI's `swagger-initializer.js` does. */
  readonly settings: readonly string[]
  /** The `href` of the page's `<base>`. */
  readonly base?: string
}

const SIGN =
  /swagger-?ui|swagger-init|<redoc|Redoc\.init|createApiReference|api-reference["']|<rapi-doc|<elements-api|<openapi-explorer/i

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
const SETTINGS_URL = /\bconfigUrl["']?\s*:\s*["']([^"'\s]+)/g
const INITIALIZER = /(?:^|\/)(?:swagger-(?:initializer|ui-init|config)|index)\.js(?:\?|$)/

/** A quick test that spares most pages the parse. */
export const mayShowDescription = (html: string): boolean => SIGN.test(html)

const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1] ?? '')

/** What a viewer's script or its JSON settings name. */
export function viewerInSettings(text: string): Viewer {
  const code = text.replace(/^\s*\/\/.*/gm, '').replaceAll('\\/', '/')
  return { descriptions: captures(code, URL_SETTING), settings: captures(code, SETTINGS_URL) }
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
