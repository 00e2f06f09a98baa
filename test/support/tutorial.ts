// The code blocks of docs/tutorial.md, for the tests that run them.
import { readFileSync } from 'node:fs'
import { ROOT } from './cli.ts'

const TUTORIAL = readFileSync(`${ROOT}docs/tutorial.md`, 'utf8')

/** The public address in the tutorial's commands, which a test replaces with its own server's. */
export const ADDRESS = 'https://docs.example.com'

export const blocks = (language) =>
  Array.from(TUTORIAL.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm')), ([, code]) => code)

export const COMMANDS = blocks('sh').flatMap((code) => code.trim().split('\n'))

/** The agentlane commands of the CI workflow, and the folder that it then deploys. */
export const CI_COMMANDS = blocks('yaml')[0].match(/npx agentlane .*/g)
export const DEPLOYED_FOLDER = blocks('yaml')[0].match(/ deploy .*--dir (\S+)/)[1]
