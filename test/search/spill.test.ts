import { expect, onTestFinished, test } from 'vitest'
import { Spool } from '../../src/node/files/spool.ts'
import { analysePage, SearchIndexBuilder } from '../../src/search/index.ts'

test('a builder that moves its entries to a file makes the same parts', async () => {
  const spool = new Spool()
  onTestFinished(() => spool.close())
  let spills = 0
  const inMemory = new SearchIndexBuilder()
  const spilling = new SearchIndexBuilder((bytes) => {
    spills++
    return spool.spill(bytes)
  })
  for (let page = 100; page < 200; page++) {
    const markdown = Array.from({ length: 150 }, (_, at) => `## Cone ${at}\n\nThe kiln fires batch${page}.\n`).join(
      '\n',
    )
    const terms = await analysePage({ path: `/${page}`, title: `Batch ${page}`, markdown, anchors: [] })
    for (const builder of [inMemory, spilling]) builder.add(terms)
  }
  const partsOf = (builder) =>
    Array.from(builder.parts(), ([name, bytes]) => [name, Buffer.from(bytes).toString('hex')])
  expect(spills).toBeGreaterThan(4)
  expect(partsOf(spilling)).toEqual(partsOf(inMemory))
})
