import { messageOf } from '../../http/failure.ts'
import { openLocalSite } from '../../node/local/local-site.ts'
import { printable } from '../../node/terminal.ts'
import { searchMarkdown, searchResults } from '../../site/formats/search-results.ts'
import { DEFAULT_RESULTS, MAX_RESULTS, readQuery } from '../../site/search-query.ts'
import type { Command, Flag } from '../command.ts'
import { parseHeaders } from '../login-headers.ts'
import { ProgressBar } from '../progress.ts'
import { LOCAL_SITE_FLAGS, siteOptions } from '../site-flags.ts'

const FLAGS = {
  limit: { value: 'number', help: `how many results, up to ${MAX_RESULTS} (default: ${DEFAULT_RESULTS})` },
  path: { value: 'path', help: 'only pages under this path' },
  lang: { value: 'language', help: 'only pages in this language' },
  json: { help: 'print JSON' },
  ...LOCAL_SITE_FLAGS,
} as const satisfies Record<string, Flag>

export const command: Command<typeof FLAGS> = {
  summary: 'Search a site, and print the passages that answer.',
  argument: 'folder, URL or stored index',
  words: 'words',
  flags: FLAGS,
  examples: [
    'agentlane search https://docs.example.com how do I rotate a key',
    'agentlane search ./dist os.path.join --limit 3 --json',
    'agentlane search ./dist/llms-index -- --force-with-lease',
  ],

  async run(target, flags, words) {
    const asked = { q: words.join(' '), limit: flags.limit, path: flags.path, lang: flags.lang }
    // A wrong search does not wait for the site to be read.
    readQuery(asked)
    const progress = new ProgressBar(process.stderr)
    const site = openLocalSite(
      target,
      await siteOptions(flags),
      {
        onError: (error) => progress.warn(messageOf(error)),
        onProgress: (done, total, stage) =>
          progress.update(done, total, stage === 'reading' ? 'pages read' : 'pages stored'),
      },
      parseHeaders(flags.header),
    )
    await site.index.update(flags.refresh).finally(() => progress.clear())
    const text = await site.index.use(async (view) => {
      const rootPath = site.rootPath ?? view.store.rootPath
      const found = await view.search(readQuery(asked, rootPath))
      const root = site.origin + rootPath
      return flags.json
        ? `${JSON.stringify(searchResults(found, root))}\n`
        : searchMarkdown(found, root, { hasLlmsTxt: false })
    })
    process.stdout.write(text.replace(/\r\n/g, '\n').replace(/[^\t\n]+/g, printable))
    return 0
  },
}
