// The program that runs a local model. src/meaning/model/local.ts starts it and talks to it.

import { messageOf } from '../../http/failure.ts'
import type { EmbedRequest, ModelJob, ModelMessage } from '../../meaning/model/messages.ts'
import { ModelError } from '../../meaning/model/model.ts'
import { lowerPriority } from '../priority.ts'
import { loadModel } from './load.ts'

const job: ModelJob = JSON.parse(process.argv[2] as string)
const send = (message: ModelMessage): void => void (process.connected && process.send?.(message))

lowerPriority()

let loading: ReturnType<typeof loadModel> | undefined

async function answer({ id, texts }: EmbedRequest): Promise<void> {
  try {
    loading ??= loadModel(job, (bytes, totalBytes) => send({ type: 'download', bytes, totalBytes }))
    const embed = await loading
    const vectors: Float32Array[] = []
    // Texts are embedded one at a time. That wastes no work on padding, and lets a query run in the middle of a batch.
    for (const text of texts) vectors.push(await embed(text))
    send({ type: 'vectors', id, vectors })
  } catch (error) {
    if (error instanceof ModelError) send({ type: 'error', id, kind: error.kind, message: error.message })
    else send({ type: 'error', id, kind: 'permanent', message: `the model ${job.source} failed: ${messageOf(error)}` })
  }
}

process.on('message', answer)
process.on('disconnect', () => process.exit())
