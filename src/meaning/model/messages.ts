// What agentlane and the process of a local model send each other.
import type { ModelErrorKind } from './model.ts'

/** The process gets this as JSON, in its only argument. */
export interface ModelJob {
  /** A name on the hub, or the absolute path of a folder. */
  readonly source: string
  readonly isFolder: boolean
  readonly pooling: 'mean' | 'cls'
  /** The file of @huggingface/transformers to load. */
  readonly runtime: string
}

export interface EmbedRequest {
  readonly id: number
  readonly texts: readonly string[]
}

export type ModelMessage =
  | { readonly type: 'vectors'; readonly id: number; readonly vectors: readonly Float32Array[] }
  | { readonly type: 'error'; readonly id: number; readonly kind: ModelErrorKind; readonly message: string }
  | { readonly type: 'download'; readonly bytes: number; readonly totalBytes: number }
