import { parseArgs } from 'node:util'
import type { Command, Flag, FlagValues } from './command.ts'

export interface Invocation {
  readonly argument: string
  readonly more: readonly string[]
  readonly flags: FlagValues<Record<string, Flag>>
}

/** Checks a command line against the command's flags. We write the errors ourselves, as Node's run to several lines. */
export function parseInvocation(name: string, command: Command, args: string[]): Invocation {
  const options = Object.fromEntries(
    Object.entries(command.flags).map(([flag, { value, multiple = false }]) => [
      flag,
      { type: value ? ('string' as const) : ('boolean' as const), multiple },
    ]),
  )
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true })
  const seeHelp = `see "agentlane ${name} --help"`
  const advice = command.words ? `put -- before words that start with a dash, or ${seeHelp}` : seeHelp
  for (const token of tokens) {
    if (token.kind !== 'option') continue
    if (!Object.hasOwn(options, token.name)) throw new Error(`${token.rawName} is not a flag of ${name}; ${advice}`)
    const wanted = command.flags[token.name]?.value
    const missing = token.value === undefined || (!token.inlineValue && token.value.startsWith('--'))
    if (wanted && missing) throw new Error(`${token.rawName} needs a value: ${token.rawName} <${wanted}>`)
    if (!wanted && !missing) throw new Error(`${token.rawName} takes no value`)
  }
  const [argument = '', ...extra] = command.argument ? positionals : ['', ...positionals]
  if (command.argument && !argument) throw new Error(`${name} needs <${command.argument}>; ${seeHelp}`)
  if (command.words && extra.length === 0) throw new Error(`${name} needs <${command.words}>; ${seeHelp}`)
  if (extra.length > 0 && !command.repeats && !command.words)
    throw new Error(`"${extra[0]}" is one argument too many; ${seeHelp}`)
  return { argument, more: extra, flags: values as Invocation['flags'] }
}

/** A flag's value as a whole number within bounds. */
export function wholeNumber(name: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
  throw new Error(`${name}: "${text}" is not a number from ${least} to ${most}`)
}
