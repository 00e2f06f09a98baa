import { functionSource, importPath } from './function-source.ts'
import type { Platform, PlatformPlan } from './plan.ts'
import type { Project } from './project.ts'
import { skippedExtensions } from './skipped-files.ts'

const MODULE = 'agentlane-vercel.mjs'
const ENTRY = 'middleware.js'

// Unless package.json has "type": "module", Vercel compiles a middleware to CommonJS, where only import() loads ours.
const middleware = ({ options }: PlatformPlan): string => `export default async function middleware(request, context) {
  try {
    const { default: agentlane } = await import('./${MODULE}')
    return await agentlane(request, context)
  } catch (error) {
    // The request goes on to the site. Vercel would otherwise answer every page with a 500.
    console.error(error)
    return new Response(null, { headers: { 'x-middleware-next': '1' } })
  }
}

export const config = { runtime: 'nodejs', matcher: '/((?!.*\\\\.(?:${skippedExtensions(options).join('|')})$).*)' }
`

const advice = (
  entry: string,
): string => `  // Last in the middleware, where the request would go on. A matcher must leave out only assets.
  const { default: agentlane } = await import('${importPath(entry, MODULE)}')
  return agentlane(request, context)`

interface VercelConfig {
  readonly cleanUrls?: boolean
  /** Null is the preset "Other". */
  readonly framework?: string | null
  readonly proxy?: { readonly entrypoint?: string }
}

/** The presets under which Vercel builds no middleware.js, by their id in its settings. */
const PRESETS_WITHOUT_MIDDLEWARE = new Map([
  ['nextjs', 'Next.js'],
  ['storybook', 'Storybook'],
])

const configOf = (project: Project): VercelConfig => project.readConfig('vercel.json')

/** The project's preset, from vercel.json, else from the settings that `vercel pull` saved, else as Vercel guesses it. */
function presetOf(project: Project, { folder }: PlatformPlan): string | null | undefined {
  const { settings } = project.readConfig<{ settings?: VercelConfig }>('.vercel/project.json')
  const stated = [configOf(project).framework, settings?.framework].find((preset) => preset !== undefined)
  if (stated !== undefined) return stated
  const { dependencies, devDependencies } = project.readConfig<Record<string, object | undefined>>('package.json')
  if ('next' in { ...dependencies, ...devDependencies }) return 'nextjs'
  // Many projects have Storybook beside their site, so only Storybook's own output folder indicates that preset.
  return folder.endsWith('storybook-static') ? 'storybook' : undefined
}

/** The name of the preset that keeps the middleware from being built, if there is one. */
function obstacleOf(project: Project, plan: PlatformPlan): string | undefined {
  return configOf(project).proxy ? undefined : PRESETS_WITHOUT_MIDDLEWARE.get(presetOf(project, plan) ?? '')
}

/** Routing Middleware, of which a project can have only one. */
export const vercel: Platform = {
  traits(project, plan) {
    const preset = obstacleOf(project, plan)
    const hasCleanUrls = configOf(project).cleanUrls === true || preset === 'Next.js'
    if (!preset) return { kind: 'function', hasCleanUrls }
    const settings = { framework: null, outputDirectory: project.relative(plan.folder), cleanUrls: hasCleanUrls }
    project.warnings.push(
      `Vercel builds no middleware under its ${preset} preset, so the site gets files alone, without negotiation, ` +
        `search or MCP. To have them, put ${JSON.stringify(settings)} in vercel.json and build again`,
    )
    return { kind: 'files', hasCleanUrls }
  },

  write(project, plan) {
    if (obstacleOf(project, plan)) return
    project.generate(MODULE, `${functionSource('vercel', plan.options)}\nexport default vercel(options)\n`)
    const named = configOf(project).proxy?.entrypoint
    const entry = project.find(...(named ? [named] : []), ENTRY, 'middleware.ts') ?? ENTRY
    if (!project.find(entry) || project.isGenerated(entry)) project.generate(entry, middleware(plan))
    else project.connect([entry], middleware(plan), advice(entry))
  },
}
