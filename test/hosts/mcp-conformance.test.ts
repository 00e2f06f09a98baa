// The server scenarios of MCP's official conformance suite, against `agentlane serve`. The suite needs Node 22 or later.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { page } from '../support/site.ts'
import { pathWithNode24 } from './support/node24.ts'
import { installProject } from './support/project.ts'

/** The scenarios that a server with only its own tools can pass. */
const APPLICABLE = [
  'server-initialize',
  'server-stateless',
  'ping',
  'tools-list',
  'caching',
  'http-header-validation',
  'dns-rebinding-protection',
]

/** How a check in those fails when it needs the example server's tools, or prompts and resources, which we do not offer. */
const NOT_OFFERED = /^Not testable: server does not list the diagnostic tool|-32601: Method (?:prompts|resources)\//

/** The scenarios that call a method or a tool which we lack, and the error that they must get. */
const REFUSED = [
  [/^(?:completion-|logging-|prompts-|resources-|tools-call-with-logging)/, /Method \S+ not found/],
  [/^(?:tools-call-(?!with-logging|error)|elicitation-)/, /Unknown tool/],
]

/** Each scenario's checks, by its name. */
const results = new Map()
beforeAll(async () => {
  const project = await installProject('test/hosts/mcp-conformance', {
    files: { 'site/index.html': page('Kiln') },
    env: { PATH: pathWithNode24() },
  })
  const { url, close } = await project.start(['agentlane', 'serve', 'site', '--port', '{port}', '--quiet'])
  // It exits with 1, since most scenarios need the tools of its own example server.
  const suite = `conformance server --url ${url}/mcp --suite all --output-dir results || test -d results`
  await project.run(['sh', '-c', suite]).finally(close)
  for (const folder of readdirSync(join(project.path, 'results'))) {
    const checks = JSON.parse(readFileSync(join(project.path, 'results', folder, 'checks.json'), 'utf8'))
    results.set(folder.match(/^server-(.+)-\d{4}-\d\d-\d\dT/)[1], checks)
  }
})

const faultsOf = (scenario) => results.get(scenario).filter(({ status }) => ['FAILURE', 'WARNING'].includes(status))

test.each(APPLICABLE)('%s passes', (scenario) => {
  expect(results.get(scenario).map(({ status }) => status)).toContain('SUCCESS')
  expect(faultsOf(scenario).filter(({ errorMessage }) => !NOT_OFFERED.test(errorMessage))).toEqual([])
})

test.each(REFUSED)('the scenarios %s are refused with %s', (pattern, error) => {
  const scenarios = [...results.keys()].filter((name) => pattern.test(name))
  expect(scenarios.length).toBeGreaterThan(5)
  for (const name of scenarios) {
    const messages = faultsOf(name).map(({ errorMessage }) => errorMessage)
    expect(messages, name).toEqual([expect.stringMatching(error)])
  }
})
