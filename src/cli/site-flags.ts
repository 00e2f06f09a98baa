// The flags that the commands share, and the options that they make.

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { messageOf } from '../http/failure.ts'
import { locateModel } from '../meaning/model/locate.ts'
import { checkOptions } from '../serve/options/check-options.ts'
import type { AgentlaneOptions, PolicyAction } from '../serve/options/options.ts'
import type { Flag, FlagValues } from './command.ts'

export const CONTENT_FLAGS = {
  select: { value: 'selector', multiple: true, help: "CSS selector of a page's own content" },
  remove: { value: 'selector', multiple: true, help: 'CSS selector of what to leave out' },
  comments: { help: "keep readers' comments under an article" },
} as const satisfies Record<string, Flag>

/** The flags that affect the content of a site's index. */
export const INDEX_FLAGS = {
  'base-url': { value: 'url', help: "the site's public address, for links" },
  exclude: { value: 'path', multiple: true, help: 'a path to leave alone, with all below it unless it ends in $' },
  unlist: { value: 'path', multiple: true, help: 'a path to keep out of the index and of search' },
  openapi: { value: 'path', multiple: true, help: "an OpenAPI description's path on the site" },
  ...CONTENT_FLAGS,
  config: {
    value: 'file',
    help: 'a module whose default export is the options; flags win over it, and add to its lists',
  },
} as const satisfies Record<string, Flag>

export const LOGIN_FLAGS = {
  header: {
    value: 'Name: value',
    multiple: true,
    help: 'read a running site as a member; it is sent to that site alone',
  },
} as const satisfies Record<string, Flag>

export const RENDER_FLAGS = {
  render: { help: 'open empty shells in an installed Chromium, and follow their links' },
} as const satisfies Record<string, Flag>

export const MODEL_FLAGS = {
  model: { value: 'name', help: 'also search by meaning, with this model from the Hugging Face hub or in this folder' },
} as const satisfies Record<string, Flag>

/** The flags of the commands that read a site into the cache. */
export const LOCAL_SITE_FLAGS = {
  refresh: { help: 'read the site again, although the cached index is recent' },
  ...LOGIN_FLAGS,
  ...RENDER_FLAGS,
  ...MODEL_FLAGS,
  ...INDEX_FLAGS,
} as const satisfies Record<string, Flag>

export const SITE_FLAGS = {
  ...INDEX_FLAGS,
  ...MODEL_FLAGS,
  title: { value: 'text', help: "the site's title in the index files" },
  description: { value: 'text', help: "the site's summary in the index files" },
  policy: { value: 'who=action', multiple: true, help: 'allow, disallow or block a purpose or an agent' },
  'content-signal': { value: 'signal', help: 'the Content-Signal of pages and of robots.txt' },
  announce: { help: 'add a link and a visually hidden pointer to the HTML' },
  'copy-button': { help: 'add a "Copy as Markdown" control to the HTML' },
  'no-index-pointer': { help: 'leave out the opening line that points to /llms.txt' },
  'no-skill': { help: 'offer no skill under /.well-known/' },
} as const satisfies Record<string, Flag>

const defined = <Fields extends object>(fields: Fields): Partial<Fields> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>

/** A repeatable flag adds to the configuration's list. Undefined if the flag was not given. */
function added(configured: string | readonly string[] = [], given?: readonly string[]): string[] | undefined {
  return given && [configured, given].flat()
}

/** Merges the options of `--config`, the flags and a command's own `more`. The last two override the file. */
export async function siteOptions(
  flags: FlagValues<typeof SITE_FLAGS>,
  more: AgentlaneOptions = {},
): Promise<AgentlaneOptions> {
  const config = flags.config === undefined ? {} : await loadConfig(flags.config)
  const site = defined({
    baseUrl: flags['base-url'],
    title: flags.title,
    description: flags.description,
    unlisted: added(config.site?.unlisted, flags.unlist),
    openapi: added(
      config.site?.openapi,
      flags.openapi?.map((path) => path.replace(/^(?:\.\/|(?=[\w-]+[./]))/, '/')),
    ),
    embedding: flags.model === undefined ? undefined : { ...config.site?.embedding, model: flags.model },
    ...more.site,
  })
  const { comments, announce, 'copy-button': copyButton } = flags
  const select = added(config.select, flags.select)
  const remove = added(config.remove, flags.remove)
  const excludePaths = added(config.excludePaths, flags.exclude)
  const skill = flags['no-skill'] ? false : undefined
  const indexPointer = flags['no-index-pointer'] ? false : undefined
  const given = {
    ...defined({ select, remove, comments, announce, copyButton, excludePaths, indexPointer, skill, ...more }),
    ...defined({
      additionalBotUserAgents: added(config.additionalBotUserAgents, more.additionalBotUserAgents),
      policy: flags.policy && policyOf(flags.policy, config.policy),
      contentSignal: flags['content-signal'],
    }),
    site,
  }
  try {
    // `--policy` may name an agent that only the configuration file defines.
    checkOptions({ additionalBotUserAgents: config.additionalBotUserAgents, ...given })
  } catch (error) {
    throw new Error((error as Error).message.replace(/^[\w.]+/, (option) => `--${FLAG_NAMES[option] ?? option}`))
  }
  // Fail now if the model cannot run, rather than after the site has been read.
  if (flags.model !== undefined) locateModel(flags.model)
  return { ...config, ...given, site: { ...config.site, ...site } }
}

/** Applies values such as `training=disallow` over the configured policy. A value may be a comma-separated list. */
function policyOf(values: readonly string[], earlier: AgentlaneOptions['policy'] = {}): AgentlaneOptions['policy'] {
  const given = values
    .flatMap((value) => value.split(','))
    .map((entry) => {
      const [, who, action] = /^\s*([^=]*[^=\s])\s*=\s*(\S+)\s*$/.exec(entry) ?? []
      if (!who || !action) throw new Error(`--policy: "${entry}" is not <who>=<action>, as in training=disallow`)
      return [who, action.toLowerCase()] as [string, PolicyAction]
    })
  return Object.fromEntries([...Object.entries(earlier), ...given].map(([who, action]) => [who.toLowerCase(), action]))
}

/** Maps an option to its flag, where the two names differ. */
const FLAG_NAMES: Record<string, string> = {
  'site.baseUrl': 'base-url',
  'site.unlisted': 'unlist',
  'site.index': 'index',
  'site.embedding.model': 'model',
  'site.openapi': 'openapi',
  excludePaths: 'exclude',
  additionalBotUserAgents: 'agent',
  browserAgents: 'browser-agents',
  contentSignal: 'content-signal',
  notFoundStatus: 'not-found-status',
}

async function loadConfig(file: string): Promise<AgentlaneOptions> {
  if (!existsSync(file)) throw new Error(`--config: ${file}: no such file`)
  try {
    const url = pathToFileURL(resolve(file)).href
    const loading = file.endsWith('.json') ? import(url, { with: { type: 'json' } }) : import(url)
    const { default: options } = await loading
    if (options === undefined) throw new Error('it has no default export')
    checkOptions(options)
    return options
  } catch (error) {
    throw new Error(`--config: ${file}: ${messageOf(error)}`)
  }
}
