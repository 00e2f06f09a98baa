// The flags of `build` that write a host's files.
import { type HostBuild, PLATFORMS, prepareHost } from '../build/platform/index.ts'
import { createMcp } from '../mcp/index.ts'
import { printable } from '../node/terminal.ts'
import type { AgentlaneOptions } from '../serve/options/options.ts'
import { wholeNumber } from './arguments.ts'
import type { Flag, FlagValues } from './command.ts'

const PLATFORM_NAMES = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(PLATFORMS.keys())

export const PLATFORM_FLAGS = {
  platform: { value: 'host', help: `also write the files for ${PLATFORM_NAMES}, in the current folder` },
  'worker-first': { help: "negotiate on Cloudflare Workers; past the free plan's daily requests, people get a 429" },
  'max-files': { value: 'number', help: 'how many files your Cloudflare plan takes (default: 20000)' },
  'no-search': { help: "leave search out of the platform's function" },
  'no-mcp': { help: "leave MCP out of the platform's function" },
} as const satisfies Record<string, Flag>

/** The host that the flags name, for the site in `folder`; undefined without `--platform`. */
export function hostBuildOf(
  flags: FlagValues<typeof PLATFORM_FLAGS>,
  folder: string,
  options: AgentlaneOptions,
): HostBuild | undefined {
  const name = flags.platform?.toLowerCase()
  const platform = PLATFORMS.get(name ?? '')
  if (name !== undefined && !platform) throw new Error(`--platform: "${flags.platform}" is not ${PLATFORM_NAMES}`)
  for (const flag of ['worker-first', 'max-files'] as const) {
    if (flags[flag] !== undefined && !name?.startsWith('cloudflare')) {
      throw new Error(`--${flag} needs a --platform of Cloudflare`)
    }
  }
  const maxFiles = flags['max-files']
  return (
    platform &&
    prepareHost(platform, {
      root: process.cwd(),
      folder,
      options,
      env: process.env,
      workerFirst: flags['worker-first'],
      maxFiles: maxFiles === undefined ? undefined : wholeNumber('--max-files', maxFiles, 1, 10_000_000),
      createMcp: flags['no-mcp'] ? undefined : createMcp,
    })
  )
}

/** Writes the host's files, and prints their names and what the user has to do. */
export function writeHost(host: HostBuild): void {
  const { written, notes } = host.write()
  const lines = [...(written.length > 0 ? [`Host:   ${written.join(', ')}`] : []), ...notes.map((note) => `\n${note}`)]
  for (const line of lines.flatMap((each) => each.split('\n'))) process.stdout.write(`${printable(line)}\n`)
}
