import type { IndexView } from '../../site/store/index-view.ts'
import type { Progress } from '../indexing/store-site.ts'

/** An index on this machine's disk. */
export interface LocalIndex {
  /** Whether `use` has an index to read without an update. */
  readonly isReady: boolean
  /** Reads the site again if that is due, or with `force`. Throws when that leaves no index. */
  update(force?: boolean): Promise<void>
  use<Result>(work: (view: IndexView) => Promise<Result>): Promise<Result>
}

export interface IndexListeners {
  readonly onError: (error: unknown) => void
  readonly onProgress?: Progress
  /** True for a server. It searches by words alone while the model is slow or the vectors are being made. */
  readonly isServer?: boolean
}
