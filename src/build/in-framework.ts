import { mkdirSync } from 'node:fs'
import { modelProgress } from '../node/model/progress.ts'
import { buildSite } from './index.ts'
import type { BuildPlan } from './plan.ts'
import { summaryOf } from './report.ts'

export interface Logger {
  info(message: string): void
  warn(message: string): void
}

/** The options that only a running server can honour. */
const NEED_A_SERVER = ['search', 'mcp', 'onVisit', 'verify'] as const

/** `buildSite` as a step of a framework's build, reported through the framework's logger. */
export async function buildInFramework(plan: Omit<BuildPlan, 'onWarning'>, logger: Logger): Promise<void> {
  // A framework that prerendered nothing has not made the folder.
  mkdirSync(plan.folder, { recursive: true })
  const report = await buildSite({
    ...plan,
    onModelProgress: modelProgress(),
    onWarning: (message) => logger.warn(message),
  })
  if (report.pages.found === 0) return
  if (!plan.options?.site?.baseUrl) logger.warn('site.baseUrl is not set, so links in the Markdown name no host')
  const unhonoured = plan.snapshotFile ? [] : NEED_A_SERVER.filter((name) => plan.options?.[name])
  if (unhonoured.length > 0) logger.warn(`${unhonoured.join(', ')}: no effect on the built site, which has no server`)
  for (const line of summaryOf(report)) logger.info(line)
}
