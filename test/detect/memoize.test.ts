import { expect, test, vi } from 'vitest'
import { memoize } from '../../src/detect/memoize.ts'

test('strings that differ in one character anywhere each get their own result, computed once', () => {
  const compute = vi.fn((key) => key.indexOf('b'))
  const remembered = memoize(compute)
  const positions = [...Array(100).keys()]
  const keys = positions.map((at) => `${'a'.repeat(at)}b`.padEnd(100, 'a'))
  expect([keys.map(remembered), keys.map(remembered)]).toEqual([positions, positions])
  expect(compute).toHaveBeenCalledTimes(100)
})

test('long strings are not kept, and nothing is kept through endless others', () => {
  let calls = 0
  const remembered = memoize(() => ++calls)
  const long = 'x'.repeat(513)
  expect([remembered(long), remembered(long), remembered('first')]).toEqual([1, 2, 3])
  for (let count = 0; count < 5000; count++) remembered(`client/${count}`)
  expect(remembered('first')).toBe(5004)
})
