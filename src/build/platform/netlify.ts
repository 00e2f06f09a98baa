import { posix } from 'node:path'
import { functionSource } from './function-source.ts'
import type { PlatformPlan } from './plan.ts'
import type { Project } from './project.ts'
import { skippedExtensions } from './skipped-files.ts'

/** An edge function that declares its own paths, so netlify.toml needs no change. */
export function writeNetlify(project: Project, { options }: PlatformPlan): void {
  const config = project.readConfig<{ build?: { edge_functions?: string } }>('netlify.toml')
  const folder = config.build?.edge_functions?.replace(/^\//, '') ?? 'netlify/edge-functions'
  project.generate(
    posix.join(folder, 'agentlane.js'),
    `${functionSource('netlify', options)}
export default netlify(options)

export const config = {
  path: '/*',
  excludedPath: [${skippedExtensions(options)
    .map((extension) => `'/*.${extension}'`)
    .join(', ')}],
  header: { 'x-agentlane-self-fetch': false },
  onError: 'bypass',
}
`,
  )
}
