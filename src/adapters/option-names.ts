import type { AgentlaneOptions } from '../serve/options/options.ts'

export type OptionName = keyof AgentlaneOptions

/** The options that are off unless they are given. */
const OFF_BY_DEFAULT: readonly string[] = ['announce', 'copyButton', 'comments', 'sharedCache'] satisfies OptionName[]

/** The names of the options that have an effect. The two halves of a set-up compare these to find misplaced options. */
export function namesInUse(options: AgentlaneOptions = {}): string[] {
  return Object.entries(options)
    .filter(([name, value]) =>
      typeof value === 'boolean' ? value === OFF_BY_DEFAULT.includes(name) : value !== undefined,
    )
    .map(([name]) => name)
}
