#!/usr/bin/env node
import { readdirSync } from 'node:fs'
import { printError } from '../node/terminal.ts'
import { PACKAGE_VERSION } from '../node/version.ts'
import { parseInvocation } from './arguments.ts'
import type { Command } from './command.ts'
import { commandHelp, overviewHelp } from './help.ts'

// Each command is loaded on demand, so that `whoami`, for example, does not load the converter.
const COMMANDS = new Map<string, () => Promise<{ command: Command }>>(
  readdirSync(new URL('commands', import.meta.url))
    .filter((file) => file.endsWith('.js'))
    .map((file) => [file.slice(0, -3), () => import(`./commands/${file}`)]),
)

const isHelp = (arg: string): boolean => arg === '--help' || arg === '-h'

function print(text: string): number {
  process.stdout.write(text)
  return 0
}

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    return print(`${PACKAGE_VERSION}\n`)
  }
  if (isHelp(name) || name === 'help') {
    if (args[0] && COMMANDS.has(args[0])) return main([args[0], '--help'])
    const all = [...COMMANDS].map(async ([each, load]) => [each, (await load()).command] as const)
    return print(overviewHelp(await Promise.all(all)))
  }
  const load = COMMANDS.get(name)
  if (!load) throw new Error(`"${name}" is not a command; use one of ${[...COMMANDS.keys()].join(', ')}`)
  const { command } = await load()
  const flagsEnd = args.includes('--') ? args.indexOf('--') : undefined
  if (args.slice(0, flagsEnd).some(isHelp)) return print(commandHelp(name, command))
  const { argument, flags, more } = parseInvocation(name, command, args)
  return command.run(argument, flags, more)
}

// A closed pipe, as in `agentlane convert page.html | head`, is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  printError(error)
  process.exitCode = 2
})

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode ??= code
  },
  (error: unknown) => {
    printError(error)
    process.exitCode = 2
  },
)
