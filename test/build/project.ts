import { runCli } from '../support/cli.ts'
import { BASE, page, site } from './site.ts'

/** A project with a site in dist/, for one test, with ways to run `agentlane build` in it. */
export function project(files = {}) {
  const folder = site({ 'dist/index.html': page('Home'), ...files })
  const run = (flags, env = {}) => runCli(['build', 'dist', '--base-url', BASE, ...flags], { cwd: folder.path, env })
  return {
    ...folder,
    run,
    build: (platform, ...flags) => run(['--platform', platform, ...flags]),
    added: () => folder.names().filter((name) => !name.startsWith('dist/') && !(name in files)),
  }
}
