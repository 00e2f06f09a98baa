// Astro's server is bundled apart from its config file, so options reach it as JSON or through a module of their own.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { checkOptions } from '../../serve/options/check-options.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'

export interface AstroOptions extends AgentlaneOptions {
  /**
   * A JavaScript module whose default export is further options, as a path from the project's root.
   * On a site with an adapter, options that are functions go there.
   */
  readonly config?: string
}

function configFile(config: unknown, root: URL): string {
  const file = typeof config === 'string' ? resolve(fileURLToPath(root), config) : ''
  if (!existsSync(file))
    throw new TypeError(`config: ${JSON.stringify(config)} is not a file in ${fileURLToPath(root)}`)
  return file
}

/** The options of `config`, with the others laid over them. */
export async function loadOptions({ config, ...inline }: AstroOptions, root: URL): Promise<AgentlaneOptions> {
  checkOptions(inline)
  if (config === undefined) return inline
  const { default: loaded } = await import(pathToFileURL(configFile(config, root)).href)
  if (loaded === undefined) throw new TypeError(`config: ${config} has no default export`)
  checkOptions(loaded)
  return { ...loaded, ...inline, site: { ...loaded.site, ...inline.site } }
}

/** A model is recognised by `doEmbed`, which may be inherited. As JSON it would write its API key into the bundle. */
const hasFunction = (value: unknown): boolean =>
  typeof value === 'function' ||
  (typeof value === 'object' && value !== null && ('doEmbed' in value || Object.values(value).some(hasFunction)))

/** Code that declares the same options as `agentlaneOptions`, with Astro's `site` as the default `site.baseUrl`. */
export function optionsSource({ config, site, ...inline }: AstroOptions, root: URL, baseUrl?: string): string {
  const json = (fields: object = {}, prefix = ''): string => {
    const [name] = Object.entries(fields).find(([, value]) => hasFunction(value)) ?? []
    if (name === undefined) return JSON.stringify(fields)
    throw new TypeError(
      `${prefix}${name}: a function cannot pass from Astro's config to its server; move it to a module and name that as "config"`,
    )
  }
  const loaded =
    config === undefined
      ? 'const agentlaneConfig = {}'
      : `import agentlaneConfig from ${JSON.stringify(configFile(config, root))}`
  const siteCode = `{ ...${json({ baseUrl })}, ...agentlaneConfig.site, ...${json(site, 'site.')} }`
  return `${loaded};\nconst agentlaneOptions = { ...agentlaneConfig, ...${json(inline)}, site: ${siteCode} }`
}
