// VitePress renders its pages after Vite's build has ended, and then calls its own hook `buildEnd`.
import type { ResolvedConfig } from 'vite'

/** The part of VitePress's `SiteConfig` that is used here. */
export interface VitePressConfig {
  readonly outDir: string
  /** VitePress's logger is used, because Vite's own is set to show only warnings. */
  readonly logger: ResolvedConfig['logger']
  buildEnd?: (config: VitePressConfig) => unknown
}

export function vitePressConfigOf(config: ResolvedConfig): VitePressConfig | undefined {
  return (config as { vitepress?: VitePressConfig }).vitepress
}

/** Runs `step` once the pages are written, after the site's own `buildEnd`. */
export function afterPages(site: VitePressConfig, step: () => Promise<void>): void {
  const own = site.buildEnd
  site.buildEnd = async (config) => {
    await own?.(config)
    await step()
  }
}
