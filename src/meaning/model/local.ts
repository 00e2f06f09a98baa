// Runs a model on this machine, in a process of its own. ONNX Runtime blocks the thread that calls it, and a crash
// in its native code must not end the site's server.
import { builtInModule } from '../../http/built-in.ts'
import { localModelName, locateModel } from './locate.ts'
import type { EmbedRequest, ModelJob, ModelMessage } from './messages.ts'
import { type Model, ModelError, unitVectors } from './model.ts'

export type DownloadListener = (bytes: number, totalBytes: number) => void

/** The part of Node's `ChildProcess` that is used here. The core does not import Node's types. */
interface Child {
  readonly channel?: { ref(): void; unref(): void }
  ref(): void
  unref(): void
  send(request: EmbedRequest): void
  disconnect(): void
  on(event: string, listener: (value: never) => void): void
}

interface Call {
  resolve(vectors: readonly Float32Array[]): void
  reject(error: ModelError): void
  readonly onDownload?: DownloadListener
}

/** The process embeds one text at a time, so this only sets how often vectors are saved and progress is shown. */
const BATCH_SIZE = 16
/** After the process has failed, it is not started again for this many milliseconds. */
const RESTART_WAIT = 30_000

/** Several sites or middlewares with one model share its memory. */
const processes = new Map<string, ModelProcess>()

export function localModel(model: string, pooling: ModelJob['pooling'], onDownload?: DownloadListener): Model {
  const key = `${pooling} ${model}`
  let name: string | undefined
  return {
    name: async () => (name ??= await localModelName(model).catch(() => model)),
    batchSize: async () => BATCH_SIZE,
    async embed(texts) {
      let running = processes.get(key)
      if (!running || running.mayRestart) {
        running = new ModelProcess(model, pooling)
        processes.set(key, running)
      }
      return unitVectors(model, await running.embed(texts, onDownload), texts.length)
    },
  }
}

class ModelProcess {
  readonly #child: Child
  readonly #calls = new Map<number, Call>()
  #nextId = 0
  #failure?: { readonly error: ModelError; readonly at: number }

  constructor(model: string, pooling: ModelJob['pooling']) {
    const { program, ...found } = locateModel(model)
    const job: ModelJob = { ...found, pooling }
    // Its output is dropped: standard output may carry MCP or JSON, and every failure comes back as a message.
    const stdio = ['ignore', 'ignore', 'ignore', 'ipc']
    const options = { execArgv: [], serialization: 'advanced', stdio }
    this.#child = builtInModule('node:child_process').fork(program, [JSON.stringify(job)], options)
    const onEnd = (reason: unknown): void =>
      this.#fail(new ModelError('permanent', `the process of the model ${model} ended (${reason ?? 'killed'})`))
    this.#child.on('message', (message: ModelMessage) => this.#receive(message))
    this.#child.on('exit', onEnd)
    this.#child.on('error', onEnd)
  }

  get mayRestart(): boolean {
    return this.#failure !== undefined && Math.abs(Date.now() - this.#failure.at) > RESTART_WAIT
  }

  embed(texts: readonly string[], onDownload?: DownloadListener): Promise<readonly Float32Array[]> {
    if (this.#failure) return Promise.reject(this.#failure.error)
    return new Promise((resolve, reject) => {
      const id = this.#nextId++
      this.#calls.set(id, { resolve, reject, onDownload })
      this.#keepAliveWhileBusy()
      this.#child.send({ id, texts })
    })
  }

  #receive(message: ModelMessage): void {
    if (message.type === 'download') {
      for (const { onDownload } of this.#calls.values()) onDownload?.(message.bytes, message.totalBytes)
      return
    }
    const call = this.#calls.get(message.id)
    this.#calls.delete(message.id)
    this.#keepAliveWhileBusy()
    if (message.type === 'vectors') {
      call?.resolve(message.vectors)
      return
    }
    const error = new ModelError(message.kind, message.message)
    call?.reject(error)
    if (error.kind === 'setup' && !this.#failure) {
      this.#fail(error)
      this.#child.disconnect()
    }
  }

  #fail(error: ModelError): void {
    this.#failure ??= { error, at: Date.now() }
    for (const call of this.#calls.values()) call.reject(this.#failure.error)
    this.#calls.clear()
  }

  /** Keeps our process alive only while a call is pending. The model's process exits when ours does. */
  #keepAliveWhileBusy(): void {
    const change = this.#calls.size > 0 ? 'ref' : 'unref'
    this.#child[change]()
    this.#child.channel?.[change]()
  }
}
