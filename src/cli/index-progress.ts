import type { Progress } from '../node/indexing/store-site.ts'
import { modelProgress } from '../node/model/progress.ts'
import type { ProgressBar } from './progress.ts'

/** Shows each stage of indexing. Without a bar it shows only the model's stages, which take the longest. */
export function indexProgress(bar?: ProgressBar): Progress {
  const ofModel = modelProgress(bar)
  return (done, total, stage) => {
    if (stage === 'downloading' || stage === 'embedding') ofModel(done, total, stage)
    else bar?.update(done, total, stage === 'reading' ? 'pages read' : 'pages stored')
  }
}
