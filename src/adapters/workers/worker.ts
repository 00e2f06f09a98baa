import { parentPort } from 'node:worker_threads'
import { type Rendered, type RenderJob, renderPage } from '../../serve/render.ts'
import { type PageContent, readPage } from '../../site/page.ts'

export interface Task {
  readonly kind: 'render' | 'read'
  readonly job: RenderJob
}

export type Reply = { readonly result: Rendered | PageContent } | { readonly error: string }

parentPort?.on('message', async ({ kind, job }: Task) => {
  let reply: Reply
  try {
    reply = { result: kind === 'render' ? await renderPage(job) : readPage(job) }
  } catch (error) {
    reply = { error: error instanceof Error ? error.message : String(error) }
  }
  parentPort?.postMessage(reply)
})
