// Runs the commands of docs/tutorial.md, in order, on a copy of the example site. `agentlane serve` stands in for the
// host here, and test/hosts/platforms.test.ts deploys the same build to Netlify's local runtime.
import { cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { site } from '../build/site.ts'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { freePort, send } from '../support/http.ts'
import { ADDRESS, blocks, CI_COMMANDS, COMMANDS, DEPLOYED_FOLDER } from '../support/tutorial.ts'

/** Does what a shell would, and gives each command's output. */
async function runAll(project) {
  const outputs = []
  const port = String(await freePort())
  let server = null
  for (const line of COMMANDS) {
    const [program, ...words] = line.replace(ADDRESS, `http://127.0.0.1:${port}`).replaceAll("'", '').split(' ')
    if (line === 'npm install agentlane') {
      mkdirSync(project.at('node_modules'))
      symlinkSync(ROOT, project.at('node_modules/agentlane'))
    } else if (program === 'curl') {
      const headers = words[0] === '-A' ? { 'user-agent': words[1] } : {}
      outputs.push((await send(server.url, words.at(-1).replace('localhost:3000', ''), headers)).text)
    } else if (line.startsWith('npx agentlane serve ')) {
      server = { ...(await serveCli(project.at(words[2]), words.slice(3, words.indexOf('>')))), log: words.at(-1) }
      onTestFinished(server.close)
    } else {
      expect(line).toMatch(/^npx agentlane /)
      await server.close()
      project.write(server.log, `${server.lines.join('\n')}\n`)
      if (words[1] === 'audit') onTestFinished((await serveCli(project.at(DEPLOYED_FOLDER), ['--port', port])).close)
      const { code, stdout, stderr } = await runCli(words.slice(1), { cwd: project.path })
      expect(code, `${line}\n${stdout}${stderr}`).toBe(0)
      outputs.push(stdout)
    }
  }
  return outputs
}

test("the tutorial's commands do what it says", { timeout: 120_000 }, async () => {
  const project = site()
  cpSync(`${ROOT}examples/site`, project.at('dist'), { recursive: true })
  const [markdown, contents, answer, noAnswer, report, evaluation, , audit] = await runAll(project)

  expect(markdown).toMatch(/^# Retries$/m)
  expect(contents).toContain('/guide/retries.md')
  expect(answer).toContain('They stay in the table for 14 days')
  expect(noAnswer).not.toContain('?section=')
  for (const text of ['Claude', '/guide/retries', 'kubernetes autoscaling']) expect(report).toContain(text)
  expect(project.read('questions.jsonl')).toContain(blocks('json')[0])
  expect(evaluation).toContain('100%')
  const written = ['report.html', 'dist/guide/retries.md', 'dist/llms.txt', 'netlify/edge-functions/agentlane.js']
  expect(written.filter(project.has)).toEqual(written)
  expect(audit).toContain('No faults')

  project.write('dist/guide/retries.html', '<title>Retries</title><p>This page has lost its answer.</p>')
  expect((await runCli(['eval', 'dist', 'questions.jsonl'], { cwd: project.path })).code).toBe(1)
})

test('its CI runs the commands that were tested', () => {
  expect(COMMANDS).toEqual(expect.arrayContaining(CI_COMMANDS))
})
