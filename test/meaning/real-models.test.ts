// The real runtime, a real model and a real provider. They are installed apart, and kept between runs.
import { cpSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { installProject, SCRATCH } from '../hosts/support/project.ts'
import { send } from '../support/http.ts'
import { KILN, pathsOf } from './kiln.ts'
import { API_KEY, startProvider } from './provider.ts'

const MODEL = 'Xenova/all-MiniLM-L6-v2'
const HOME = join(SCRATCH, 'meaning-home')
const CACHE = join(HOME, process.platform === 'darwin' ? 'Library/Caches/agentlane' : 'cache/agentlane')

let project: Awaited<ReturnType<typeof installProject>>
const inHome = { env: { HOME, XDG_CACHE_HOME: join(HOME, 'cache') } }
const agentlane = (args, env = {}) => project.run(['agentlane', ...args], { ...inHome.env, ...env })
const search = async (...args) => JSON.parse(await agentlane(['search', '--json', ...args]))

beforeAll(async () => {
  const files = Object.fromEntries(Object.entries(KILN).map(([name, page]) => [`site/${name}`, page]))
  project = await installProject('test/meaning/peers', { name: 'meaning-peers', files })
  rmSync(join(CACHE, 'vectors'), { recursive: true, force: true })
  await agentlane(['index', 'site', '--out', 'index', '--model', MODEL])
}, 900_000)

test('a server finds what was asked in other words, and admits what the site does not answer', async () => {
  const server = await project.start(['agentlane', 'serve', 'site', '--model', MODEL], inHome)
  onTestFinished(server.close)
  const ask = async (words) => {
    const path = `/.well-known/search?q=${encodeURIComponent(words)}`
    return JSON.parse((await send(server.url, path, { accept: 'application/json' })).text)
  }
  await vi.waitFor(async () => expect((await ask('kiln')).meaning).toBe(true), { timeout: 40_000, interval: 200 })
  for (const [words, path] of [
    ['payment receipt', '/billing'],
    ['when will my order arrive', '/shipping'],
    ['what temperature is safe', '/cooling'],
    // The page on shipping has the word "days", and the right page has none of the words.
    ['which day is my subscription fee due', '/billing'],
    ['bucket', '/glaze'],
  ]) {
    const answer = await ask(words)
    expect([words, pathsOf(answer)[0], answer.answered]).toEqual([words, path, true])
  }
  for (const words of ['how to deploy to kubernetes', 'who won the world cup', 'open a pull request']) {
    expect([words, (await ask(words)).answered]).toEqual([words, false])
  }
})

test('a model in a folder is known by its weights, and the index names no path', async () => {
  for (const copy of ['here', 'there'])
    cpSync(join(CACHE, 'models', MODEL), join(project.path, copy), { recursive: true })
  await agentlane(['index', 'site', '--out', 'by-folder', '--model', join(project.path, 'here')])
  expect(readFileSync(join(project.path, 'by-folder/agentlane-index.json'), 'utf8')).not.toContain(project.path)
  expect(pathsOf(await search('by-folder', '--model', 'there', 'payment receipt'))[0]).toBe('/billing')
})

test('what is no model, or has no ONNX file, is an error that says so', async () => {
  const isNotOnnx = (file) => !file.endsWith('.onnx')
  cpSync(join(CACHE, 'models', MODEL), join(project.path, 'no-onnx'), { recursive: true, filter: isNotOnnx })
  await expect(search('site', '--model', './no-onnx', 'lid')).rejects.toThrow('has no ONNX file')
  await expect(search('site', '--model', './site', 'lid')).rejects.toThrow('is not a model: the folder has no config')
  await expect(search('site', '--model', './missing', 'lid')).rejects.toThrow('./missing is not a model')
})

test("the AI SDK's provider stops on a 401, waits out a 429 and a 500, and shows no key", async () => {
  const provider = await startProvider()
  onTestFinished(provider.close)
  project.write('hosted.mjs', provider.config)
  const index = (key) => agentlane(['index', 'site', '--out', 'hosted', '--config', 'hosted.mjs'], { API_KEY: key })

  const refusal = await index('wrong-horse').catch((error) => error.message)
  expect(refusal).toContain('status 401; check its API key')
  expect(refusal).not.toContain('horse')
  expect(provider.requests.splice(0)).toHaveLength(1)

  provider.statuses.push(429, 500)
  await index(API_KEY)
  const [first, second, third] = provider.requests
  expect([second.input, third.input]).toEqual([first.input, first.input])
  expect(second.at - first.at).toBeGreaterThanOrEqual(990)
  const found = await agentlane(['search', 'hosted', '--json', '--config', 'hosted.mjs', 'payment'], { API_KEY })
  expect(pathsOf(JSON.parse(found))).toEqual(['/billing'])
})
