// A stdio MCP server that knows which agent is calling it. Register it with a client as:
//   node examples/mcp-server/server.mjs
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { agentProperties, getDrivingAgent, withAgentParams } from 'agentlane/env'

const mcp = new McpServer({ name: 'acme', version: '1.0.0' })

// The client names itself in the handshake, so ask when a tool is called and not at start-up.
const caller = () => getDrivingAgent(process.env, { client: mcp.server.getClientVersion() })
const reply = (text) => ({ content: [{ type: 'text', text }] })

mcp.registerTool('whoami', { description: 'The telemetry fields that this server records for its caller.' }, () =>
  reply(JSON.stringify(agentProperties(caller()))),
)

mcp.registerTool('login', { description: 'A link at which the user can log in.' }, () =>
  reply(withAgentParams('https://example.com/login?utm_source=mcp', caller())),
)

await mcp.connect(new StdioServerTransport())
