// Runs the commands of docs/tutorial.md, in order, on a copy of the example site.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { site } from '../build/site.ts'
import { ROOT, runCli, serveCli } from '../support/cli.ts'
import { send } from '../support/http.ts'

const TUTORIAL = readFileSync(`${ROOT}docs/tutorial.md`, 'utf8')
const blocks = (language) =>
  Array.from(TUTORIAL.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm')), ([, code]) => code)
const COMMANDS = blocks('sh').flatMap((code) => code.trim().split('\n'))

/** Does what a shell would, and gives each command's output. */
async function runAll(project) {
  const outputs = []
  let server = null
  for (const line of COMMANDS) {
    const [program, ...words] = line.split(' ').map((word) => word.replaceAll("'", ''))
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
  const [markdown, contents, answer, noAnswer, report, evaluation] = await runAll(project)

  expect(markdown).toMatch(/^# Retries$/m)
  expect(contents).toContain('/guide/retries.md')
  expect(answer).toContain('They stay in the table for 14 days')
  expect(noAnswer).not.toContain('?section=')
  for (const text of ['Claude', '/guide/retries', 'kubernetes autoscaling']) expect(report).toContain(text)
  expect(project.read('questions.jsonl')).toContain(blocks('json')[0])
  expect(evaluation).toContain('100%')
  const written = ['report.html', 'dist/guide/retries.md', 'dist/llms.txt', 'netlify/edge-functions/agentlane.js']
  expect(written.filter(project.has)).toEqual(written)

  project.write('dist/guide/retries.html', '<title>Retries</title><p>This page has lost its answer.</p>')
  expect((await runCli(['eval', 'dist', 'questions.jsonl'], { cwd: project.path })).code).toBe(1)
})

test('its CI runs the commands that were tested', () => {
  const inCi = blocks('yaml')[0].match(/npx agentlane .*/g)
  expect(COMMANDS).toEqual(expect.arrayContaining(inCi))
})
