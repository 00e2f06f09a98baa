import type { SearchQuery } from '../../search/index.ts'
import type { Outcome } from '../../serve/observe/visit.ts'
import type { Found } from '../../site/search-answer.ts'
import type { IndexView } from '../../site/store/index-view.ts'

/** The site that the tools read. Both methods throw a `Failure` if its index is unavailable. */
export interface ToolSite {
  /** What the tools' descriptions call it. */
  readonly name: string
  /** The public origin, or '' where it is unknown. */
  readonly origin: string
  /** The public path of the site's root: '' or a path without a trailing slash. By default the index's own. */
  readonly rootPath?: string
  /** The hosts whose URLs are pages of this site. */
  readonly hosts: readonly string[]
  /** The prefix of this site's ids, when one server has several sites. */
  readonly idPrefix?: string
  use<Result>(work: (view: IndexView) => Promise<Result>): Promise<Result>
  search(view: IndexView, query: SearchQuery): Promise<Found>
}

/** The fields that a tool call adds to the visit. */
export type CallOutcome = Omit<Outcome, 'isPage'>

export interface ToolResult {
  readonly value: Record<string, unknown>
  readonly outcome: CallOutcome
}

/** A call that cannot be answered. The message is for the model, and says what to do instead. */
export class ToolError extends Error {
  readonly outcome: CallOutcome

  constructor(message: string, outcome: Omit<CallOutcome, 'format'>) {
    super(message)
    this.outcome = { format: 'other', ...outcome }
  }
}

/** The JSON Schema of an object. */
export interface ObjectSchema {
  readonly type: 'object'
  readonly properties: Readonly<Record<string, object>>
  readonly required: readonly string[]
}

export interface Tool {
  readonly name: string
  readonly title: string
  describe(siteName: string): string
  readonly input: ObjectSchema
  readonly output: ObjectSchema
  /** Checks its own arguments, and throws a `ToolError` for a wrong one. */
  run(site: ToolSite, given: Record<string, unknown>): Promise<ToolResult>
}

/** An argument as text. Models send null for one that they leave out, and a number for `404`. */
export function textArgument(given: Record<string, unknown>, name: string): string | undefined {
  const value = given[name] ?? undefined
  if (typeof value === 'object' || typeof value === 'boolean')
    throw new ToolError(`${name} takes one ${name === 'limit' ? 'number' : 'string'}.`, { status: 400 })
  return value?.toString()
}

export const rootPathIn = (site: ToolSite, view: IndexView): string => site.rootPath ?? view.store.rootPath
