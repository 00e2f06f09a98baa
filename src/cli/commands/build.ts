import { buildSite } from '../../build/index.ts'
import { unhonouredOptions } from '../../build/platform/unhonoured.ts'
import { summaryOf } from '../../build/report.ts'
import type { Command, Flag } from '../command.ts'
import { indexProgress } from '../index-progress.ts'
import { hostBuildOf, PLATFORM_FLAGS, writeHost } from '../platform-flags.ts'
import { ProgressBar } from '../progress.ts'
import { RENDER_FLAGS, SITE_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  ...SITE_FLAGS,
  ...RENDER_FLAGS,
  out: { value: 'folder', help: 'where to write (default: beside the pages)' },
  ...PLATFORM_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: "Write each page's Markdown and the site index, for a static host.",
  argument: 'folder',
  flags: FLAGS,
  examples: [
    'agentlane build ./dist --base-url https://docs.example.com',
    'agentlane build ./dist --base-url https://docs.example.com --platform netlify',
    'agentlane build ./dist --base-url https://example.github.io/project --announce',
    "agentlane build ./dist --base-url https://example.com --out ./markdown --exclude '/drafts/*'",
  ],

  async run(folder, flags) {
    const given = await siteOptions(flags, flags['no-search'] ? { search: false } : {})
    if (!given.site?.baseUrl) throw new Error("build needs --base-url <url>, the site's public address")
    if (flags.out === '') throw new Error('--out needs a value: --out <folder>')
    const options = flags['no-mcp'] ? { ...given, mcp: undefined } : given
    const host = hostBuildOf(flags, folder, options)
    if (host && flags.out) throw new Error('--platform needs the Markdown beside the pages; leave out --out')
    const progress = new ProgressBar(process.stderr)
    for (const warning of host?.warnings ?? unhonouredOptions(options, 'files')) progress.warn(warning)
    const report = await buildSite({
      folder,
      out: flags.out,
      options,
      render: flags.render,
      ...host?.sitePlan,
      onProgress: (done, total) => progress.update(done, total),
      onModelProgress: indexProgress(progress),
      onWarning: (message) => progress.warn(message),
    }).finally(() => progress.clear())
    if (report.pages.found === 0)
      throw new Error(`${folder} has no HTML page, Markdown file or OpenAPI description that is not excluded`)
    process.stdout.write(`${summaryOf(report).join('\n')}\n`)
    if (host) writeHost(host)
    return report.pages.failed === report.pages.found ? 1 : 0
  },
}
