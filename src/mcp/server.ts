// The two tools on tmcp, which speaks the protocol.
import { McpServer } from 'tmcp'
import { Failure } from '../http/failure.ts'
import { FETCH_TOOL } from './tools/fetch.ts'
import { SEARCH_TOOL } from './tools/search.ts'
import { type CallOutcome, type ObjectSchema, type Tool, ToolError, type ToolSite } from './tools/tool.ts'

/** What a transport gives the server with each message. */
export type CallContext = {
  readonly site: ToolSite
  readonly onCall?: (outcome: CallOutcome) => void
  readonly onError: (error: unknown) => void
}

type JsonFields = Record<string, unknown>

/**
 * A Standard Schema that describes but does not validate. The tools check their own arguments, with one-line errors.
 */
interface DescriptiveSchema {
  readonly json: ObjectSchema
  readonly '~standard': {
    readonly version: 1
    readonly vendor: string
    readonly types?: { readonly input: JsonFields; readonly output: JsonFields }
    validate(value: unknown): { value: JsonFields }
  }
}

const described = (json: ObjectSchema): DescriptiveSchema => ({
  json,
  '~standard': { version: 1, vendor: 'agentlane', validate: (value) => ({ value: Object(value) }) },
})

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }

export function createServer(
  tools: readonly Tool[] = [SEARCH_TOOL, FETCH_TOOL],
): McpServer<DescriptiveSchema, CallContext> {
  const server = new McpServer<DescriptiveSchema>(
    // The version is that of the tools' contract.
    { name: 'agentlane', version: '1.0.0', description: "Search and read one site's pages" },
    {
      adapter: { toJsonSchema: async ({ json }) => structuredClone(json) as object },
      capabilities: { tools: {} },
      instructions: 'Use search first: its passages often hold the answer. Use fetch for a whole section or page.',
    },
  ).withContext<CallContext>()
  const context = (): CallContext => server.ctx.custom as CallContext

  for (const tool of tools) {
    server.tool(
      {
        name: tool.name,
        title: tool.title,
        get description(): string {
          return tool.describe(context().site.name)
        },
        schema: described(tool.input),
        outputSchema: described(tool.output),
        annotations: READ_ONLY,
      },
      (given) => call(tool, given, context()),
    )
  }
  return server
}

type ToolContent = { content: { type: 'text'; text: string }[] }
type CallResult = ToolContent & ({ structuredContent: JsonFields } | { isError: true })

async function call(tool: Tool, given: JsonFields, { site, onCall, onError }: CallContext): Promise<CallResult> {
  try {
    const { value, outcome } = await tool.run(site, given)
    onCall?.(outcome)
    return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value }
  } catch (error) {
    const isForClient = error instanceof ToolError || error instanceof Failure
    if (!isForClient) onError(error)
    const status = error instanceof Failure ? error.status : 500
    onCall?.(error instanceof ToolError ? error.outcome : { format: 'other', status, error })
    return {
      content: [{ type: 'text', text: isForClient ? error.message : 'The index cannot be read.' }],
      isError: true,
    }
  }
}
