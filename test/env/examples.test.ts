import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { freePort, listen } from '../support/http.ts'

describe('the example CLI', () => {
  const acme = (command, env) =>
    promisify(execFile)(process.execPath, [`${ROOT}examples/cli/acme.mjs`, ...command.split(' ')], { env })

  async function startApi() {
    const calls = []
    const { url, close } = await listen(async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString()
      calls.push({ path: request.url, userAgent: request.headers['user-agent'], event: body && JSON.parse(body) })
      response.end('[{"name":"docs"}]')
    })
    onTestFinished(close)
    return { url, calls }
  }

  test('names the agent in its requests and its telemetry', async () => {
    const { url, calls } = await startApi()
    const { stdout } = await acme('sites', { ACME_API: url, CODEX_CI: '1', CODEX_VERSION: '0.61.0' })
    const userAgent = 'acme-cli/1.0.0 agent/codex'
    const event = { command: 'sites', agent: 'codex', agent_source: 'CODEX_CI', agent_version: '0.61.0' }
    expect(stdout).toBe('docs\n')
    expect(calls).toEqual([
      { path: '/sites', userAgent, event: '' },
      { path: '/events', userAgent, event },
    ])
  })

  test('names the agent in its login URL', async () => {
    const { url } = await startApi()
    const { stdout } = await acme('login', { ACME_API: url, ACME_AGENT: 'Ship Bot' })
    expect(stdout).toBe(`Open ${url}/login?utm_source=cli&utm_content=other&utm_term=ShipBot\n`)
  })

  test('adds nothing for a person in Cursor', async () => {
    const { url, calls } = await startApi()
    const { stdout } = await acme('login', { ACME_API: url, CURSOR_TRACE_ID: '9b' })
    expect(stdout).toBe(`Open ${url}/login?utm_source=cli\n`)
    expect(calls).toEqual([{ path: '/events', userAgent: 'acme-cli/1.0.0', event: { command: 'login' } }])
  })

  test('says so in one line when its API is down', async () => {
    const url = `http://127.0.0.1:${await freePort()}`
    const stderr = `acme: ${url} failed: ECONNREFUSED\n`
    await expect(acme('sites', { ACME_API: url })).rejects.toMatchObject({ code: 1, stderr })
  })

  test.each(['sites', 'deploy'])('points an agent to its docs when %s fails', async (command) => {
    const env = { ACME_API: `http://127.0.0.1:${await freePort()}`, GEMINI_CLI: '1' }
    const { stderr } = await acme(command, env).catch((error) => error)
    expect(stderr).toContain(`"acme docs <words>", or read ${ROOT}examples/cli/docs/AGENTS.md\n`)
  })

  test('answers from its bundle, and reads on by the id that it shows', async () => {
    const { path, remove } = makeFolder()
    onTestFinished(remove)
    const env = { ACME_API: (await startApi()).url, HOME: path }
    const [, id, text] = /acme docs '(.*?)'\)(.*)/s.exec((await acme('docs what does ECONNREFUSED mean', env)).stdout)
    expect(text).toContain('nothing listens at that URL')
    expect((await acme(`docs ${id}`, env)).stdout).toContain('Status 401 means')
  })
})

test('the example MCP server knows its client from the handshake', async () => {
  const client = new Client({ name: 'cursor-vscode', version: '1.0.0' })
  const args = [`${ROOT}examples/mcp-server/server.mjs`]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { OZ_RUN_ID: '44c1' } }))
  onTestFinished(() => client.close())
  const call = async (name) => (await client.callTool({ name })).content[0].text
  expect(JSON.parse(await call('whoami'))).toEqual({
    agent: 'cursor',
    agent_source: 'mcp-client',
    agent_version: '1.0.0',
    agent_markers: ['cursor', 'warp'],
  })
  expect(await call('login')).toBe('https://example.com/login?utm_source=mcp&utm_content=cursor')
})
