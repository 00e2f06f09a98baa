import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { modelProgress } from '../../src/node/model/progress.ts'

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test('a log gets a line every ten seconds, with the time left', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const show = modelProgress()
  for (const done of [0, 500, 1000, 1500]) {
    show(done, 19_000, 'embedding')
    vi.advanceTimersByTime(5000)
  }
  expect(write.mock.calls).toEqual([['1,000 of 19,000 passages embedded, 3 min left\n']])
})

test('a terminal gets a bar, for the download too', () => {
  const bar = { isShown: true, update: vi.fn(), clear: vi.fn() }
  const show = modelProgress(bar)
  show(1e6, 23e6, 'downloading')
  vi.advanceTimersByTime(2000)
  show(3e6, 23e6, 'downloading')
  expect(bar.update).toHaveBeenLastCalledWith(3, 23, 'MB of the model, 20 s left')
})
