// Finds the files that a local model needs: its runtime, our program that runs it, and the model itself.
import { builtInModule } from '../../http/built-in.ts'
import { concat } from '../../http/bytes.ts'
import { digest } from '../../http/digest.ts'
import type { ModelJob } from './messages.ts'
import { ModelError } from './model.ts'

const RUNTIME = '@huggingface/transformers'
const HUB_NAME = /^(?:\w[\w.-]*\/)?\w[\w.-]*$/
/** How many bytes from the middle of a weights file are hashed to identify the model. */
const SAMPLE_BYTES = 65_536

/** Resolves the paths without loading anything. Throws a `ModelError` that says what to install or correct. */
export function locateModel(model: string): Pick<ModelJob, 'source' | 'isFolder' | 'runtime'> & { program: string } {
  const [files, path] = [builtInModule('node:fs'), builtInModule('node:path')]
  const manifest = files && builtInModule('node:child_process') && resolvePackage('agentlane/package.json')
  if (!manifest) {
    throw new ModelError('setup', `the model ${model} needs Node and an installed agentlane; here, use a hosted model`)
  }
  const isFolder = files.statSync(model, { throwIfNoEntry: false })?.isDirectory() === true
  if (!isFolder && (!HUB_NAME.test(model) || files.existsSync(model))) {
    throw new ModelError('setup', `${model} is not a model: give a folder, or a name on the Hugging Face hub`)
  }
  const runtime = resolvePackage(RUNTIME)
  if (!runtime) {
    throw new ModelError('setup', `the model ${model} runs on this machine, which needs: npm install ${RUNTIME}`)
  }
  const program = path.join(manifest, '../dist/node/model/program.js')
  return { source: isFolder ? path.resolve(model) : model, isFolder, runtime, program }
}

/** Also resolves from the working directory, because agentlane may run from a bundle, npx or a global install. */
function resolvePackage(name: string): string | undefined {
  for (const from of [import.meta.url, `${builtInModule('node:process').cwd()}/`]) {
    try {
      return builtInModule('node:module').createRequire(from).resolve(name)
    } catch {
      // Try the next location.
    }
  }
  return undefined
}

/**
 * The name that an index records for a local model. A hub model keeps its name. A folder is named by a hash of its
 * weights, because its path differs between machines, does not belong in a public index, and stays the same when the
 * model in it is replaced.
 */
export async function localModelName(model: string): Promise<string> {
  const files = builtInModule('node:fs/promises')
  const list = (folder: string): Promise<string[]> => files?.readdir(folder).catch(() => []) ?? Promise.resolve([])
  const samples: Uint8Array[] = []
  for (const folder of [`${model}/onnx`, model]) {
    for (const name of (await list(folder)).filter((each) => /\.onnx(?:_data)?$/.test(each)).sort()) {
      const file = await files.open(`${folder}/${name}`)
      const sample = new Uint8Array(SAMPLE_BYTES)
      await file.read(sample, 0, SAMPLE_BYTES, Math.floor((await file.stat()).size / 2)).finally(() => file.close())
      samples.push(sample)
    }
  }
  return samples.length === 0 ? model : `folder-${(await digest(concat(samples))).slice(0, 12)}`
}
