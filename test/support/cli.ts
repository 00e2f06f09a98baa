import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const CLI = `${ROOT}dist/cli/main.js`
/** The environment of a command that sees this many cores, and prints a line for each thread that it starts. */
export const withCores = (count) => ({
  NODE_OPTIONS: `--import ${new URL('cores.mjs', import.meta.url)}`,
  CORES: String(count),
})

// The tests may themselves run under an agent, whose markers must not reach the child.
const start = (args, env, cwd) =>
  spawn(process.execPath, [CLI, ...args], { cwd, env: { PATH: process.env.PATH, ...env } })
const text = async (stream) => Buffer.concat(await stream.toArray()).toString()

/** Runs the built command to its end. */
export async function runCli(args, { env = {}, input = '', cwd = ROOT } = {}) {
  const child = start(args, env, cwd)
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code, stdout, stderr }
}

/** Starts `agentlane serve` on a free port. `lines` fills with what it prints. */
export async function serveCli(target, flags = [], { env = {} } = {}) {
  const child = start(['serve', target, ...flags], { PORT: '0', ...env }, ROOT)
  const lines = []
  const stderr = text(child.stderr)
  const closed = once(child, 'close')
  const url = await new Promise((resolve, reject) => {
    closed.then(async () => reject(new Error(`serve ended: ${await stderr}`)))
    createInterface(child.stdout).on('line', (line) => {
      lines.push(line)
      const address = line.match(/(?:Listening on |"url":")(http:\/\/[^\s"]+)/)
      if (address) resolve(address[1])
    })
  })
  const close = async () => {
    child.kill('SIGTERM')
    return { code: (await closed)[0], stderr: await stderr }
  }
  return { url, lines, child, close }
}
