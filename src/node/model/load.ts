// Loads a model with @huggingface/transformers, an optional peer whose types the project does not install.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { messageOf } from '../../http/failure.ts'
import type { DownloadListener } from '../../meaning/model/local.ts'
import type { ModelJob } from '../../meaning/model/messages.ts'
import { ModelError } from '../../meaning/model/model.ts'

interface Loader {
  from_pretrained(source: string, options: object): Promise<unknown>
}

interface Runtime {
  readonly env: { cacheDir: string }
  readonly AutoConfig: Loader
  readonly AutoTokenizer: Loader
  readonly AutoModel: Loader
  readonly FeatureExtractionPipeline: new (
    parts: object,
  ) => (text: string, options: object) => Promise<{ data: ArrayLike<number> }>
}

interface FileProgress {
  readonly status: string
  readonly file?: string
  readonly loaded: number
  readonly total: number
}

/** Where models keep their ONNX file, in order of preference: 8-bit weights are a quarter of the size, and faster. */
const LAYOUTS = [
  { subfolder: 'onnx', dtype: 'q8' },
  { subfolder: 'onnx', dtype: 'fp32' },
  { subfolder: '', dtype: 'q8' },
  { subfolder: '', dtype: 'fp32' },
]

/** Gives the function that embeds one text, or throws a `ModelError` that says what is wrong with the model. */
export async function loadModel(
  job: ModelJob,
  onDownload: DownloadListener,
): Promise<(text: string) => Promise<Float32Array>> {
  const { source, isFolder, pooling } = job
  const lacking = (what: string): ModelError => new ModelError('setup', `${source} ${what}`)
  const progress_callback = ({ status, file, loaded, total }: FileProgress): void => {
    if (status === 'progress' && file?.includes('.onnx')) onDownload(loaded, total)
  }

  /** Local files are tried first, so that a model which has been downloaded loads without a network. */
  async function load(loader: Loader, variants: readonly object[] = [{}]): Promise<unknown> {
    for (const place of [{ local_files_only: true }, ...(isFolder ? [] : [{ progress_callback }])]) {
      for (const variant of variants) {
        const loaded = await loader.from_pretrained(source, { ...place, ...variant }).catch(ignoreMissingFile)
        if (loaded) return loaded
      }
    }
    return undefined
  }

  try {
    const runtime: Runtime = createRequire(import.meta.url)(job.runtime)
    // Its own default is inside node_modules, which every clean install empties.
    runtime.env.cacheDir = join(envPaths('agentlane', { suffix: '' }).cache, 'models')
    const config = await load(runtime.AutoConfig)
    if (!config && isFolder) throw lacking('is not a model: the folder has no config.json')
    if (!config) throw lacking('is not a model: there is no such folder, and the Hugging Face hub does not give it')
    const layouts = LAYOUTS.map((layout) => ({ ...layout, config }))
    const model = await load(runtime.AutoModel, layouts)
    if (!model)
      throw lacking('has no ONNX file, such as onnx/model.onnx; choose a model that has been exported to ONNX')
    const tokenizer = await load(runtime.AutoTokenizer)
    if (!tokenizer) throw lacking('has no tokenizer.json')
    const extract = new runtime.FeatureExtractionPipeline({ task: 'feature-extraction', model, tokenizer })
    return async (text) => Float32Array.from((await extract(text, { pooling })).data)
  } catch (error) {
    if (error instanceof ModelError) throw error
    const cause = (error as Error).cause ? ` (${messageOf((error as Error).cause)})` : ''
    throw new ModelError('setup', `the model ${source} cannot be loaded: ${messageOf(error)}${cause}`)
  }
}

function ignoreMissingFile(error: Error): undefined {
  if (error.name !== 'ModelFileNotFoundError') throw error
  return undefined
}
