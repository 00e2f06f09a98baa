// Search by meaning in the Worker that `build` writes, with the lines that it tells the owner to add.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { expect, onTestFinished, test } from 'vitest'
import { KILN, pathsOf } from '../meaning/kiln.ts'
import { API_KEY, startProvider } from '../meaning/provider.ts'
import { send } from '../support/http.ts'
import { pathWithNode24 } from './support/node24.ts'
import { installProject } from './support/project.ts'

test('the printed lines give the Worker its model on workerd', { timeout: 900_000 }, async () => {
  const provider = await startProvider()
  onTestFinished(provider.close)
  const pages = Object.entries(KILN).map(([name, page]) => [`dist/${name}`, page])
  const files = { ...Object.fromEntries(pages), 'config.mjs': provider.config }
  const project = await installProject('test/hosts/meaning', { files, env: { PATH: pathWithNode24(), API_KEY } })
  const read = (name) => readFileSync(join(project.path, name), 'utf8')

  const flags = ['--base-url', 'https://kiln.test', '--platform', 'cloudflare-workers', '--config', 'config.mjs']
  const output = await project.run(['agentlane', 'build', 'dist', ...flags], { XDG_CACHE_HOME: project.path })
  const generated = read('agentlane-cloudflare.js')
  expect(output + generated + read('dist/llms-index/agentlane-index.json')).not.toContain(API_KEY)
  const lines = /^ {2}import \{ createOpenAI.*?options\.site\.embedding[^\n]*/ms.exec(output)[0]
  const added = lines.replace('https://…', provider.url)
  project.write('agentlane-cloudflare.js', generated.replace(/^}$/m, `}\n${added}`))
  buildSync({
    entryPoints: [join(project.path, JSON.parse(read('wrangler.jsonc')).main)],
    outfile: join(project.path, 'worker.bundle.mjs'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd'],
    external: ['cloudflare:*', 'node:async_hooks'],
  })

  const worker = await project.start(['node', 'on-workerd.mjs'])
  onTestFinished(worker.close)
  const ask = async (words) =>
    JSON.parse((await send(worker.url, `/.well-known/search?q=${words}`, { accept: 'application/json' })).text)
  await ask('kiln')
  provider.requests.length = 0
  for (const answer of [await ask('payment+receipt'), await ask('payment+receipt')]) {
    expect([answer.meaning, pathsOf(answer)]).toEqual([true, ['/billing']])
  }
  expect(provider.requests.map(({ input }) => input)).toEqual([['payment receipt']])

  provider.statuses.push(500)
  const byWords = await ask('open+the+lid')
  expect([byWords.meaning, pathsOf(byWords)[0]]).toEqual([false, '/cooling'])
  expect(worker.output()).not.toContain(API_KEY)
})
