// Analyses each page for search on a second thread, while the main thread converts the next ones.
//
// A page's terms include its title, which is final only when the whole site has been read, since the site's name is
// then taken out of it. So the title is predicted from the first pages. A page whose title turns out to be another is
// analysed again, and the index is the same either way.
import { Tinypool } from 'tinypool'
import type { PageTerms } from '../../search/index.ts'
import type { ListedPage } from '../../site/editor/listed-page.ts'
import { type Wording, wordingOf } from '../../site/editor/wording.ts'
import type { AnalysisJob } from '../../site/indexer/analysis.ts'
import type { ExtractedPage, ExtractionJob } from '../../site/page/extract.ts'
import { titleOf } from '../../site/store/entry.ts'

/** Pages go to the thread in batches of this many. The first shows which part of a title is the site's name. */
const BATCH_PAGES = 20
/** The results wait in memory, so pages are analysed early only until their texts add up to this. */
const MAX_BYTES = 32 * 2 ** 20

interface ReadPage extends ListedPage {
  readonly rootPath: string
  readonly text: Uint8Array
}

export class EarlyAnalysis {
  readonly #thread = new Tinypool({
    filename: new URL('./analysis-worker.js', import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
    // The main thread is too busy to hand over the next page whenever one is done.
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    execArgv: [],
  })
  readonly #started = new Map<string, { job: AnalysisJob; terms: Promise<PageTerms[]>; at: number }>()
  readonly #waiting: ReadPage[] = []
  #wording?: Wording
  #bytes = 0

  /** Starts to analyse a page that has just been converted. */
  start({ path, rootPath }: ExtractionJob, { summary, text }: ExtractedPage): void {
    if (!text || this.#bytes > MAX_BYTES) return
    this.#bytes += text.length
    if (this.#waiting.push({ path, rootPath, text, ...summary }) === BATCH_PAGES) this.#send(this.#waiting.splice(0))
  }

  /** Gives the early result if it was made from the same page, and otherwise analyses the page now. */
  async analyse(job: AnalysisJob): Promise<PageTerms> {
    const early = this.#started.get(job.path)
    this.#started.delete(job.path)
    const { terms, at } = early && isSamePage(early.job, job) ? early : { terms: this.#run([job]), at: 0 }
    return { ...((await terms)[at] as PageTerms), secondary: job.secondary, givesWay: job.givesWay }
  }

  close(): Promise<void> {
    return this.#thread.destroy()
  }

  #run(jobs: readonly AnalysisJob[]): Promise<PageTerms[]> {
    return this.#thread.run(jobs)
  }

  #send(pages: readonly ReadPage[]): void {
    this.#wording ??= wordingOf(pages)
    const wording = this.#wording
    const jobs = pages.map((page): AnalysisJob => {
      const { path, rootPath, language, text } = page
      return { path: rootPath + path, title: titleOf({ path, title: wording.titleOf(page) }), language, text }
    })
    const terms = this.#run(jobs)
    // A page that is not indexed after all is never asked for, so its failure must not end the process.
    terms.catch(() => {})
    for (const [at, job] of jobs.entries()) this.#started.set(job.path, { job, terms, at })
  }
}

function isSamePage(a: AnalysisJob, b: AnalysisJob): boolean {
  return a.title === b.title && a.language === b.language && Buffer.compare(a.text, b.text) === 0
}
