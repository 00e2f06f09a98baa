import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unitVectors } from '../../src/meaning/model/model.ts'
import { calibrate, isCalibrated } from '../../src/meaning/vectors/calibration.ts'
import { CodeScorer, centred, encode, foldedLengthOf } from '../../src/meaning/vectors/codes.ts'
import { decodePages, encodePage, keyAt, writeKey } from '../../src/meaning/vectors/format.ts'
import { modelInputOf } from '../../src/meaning/vectors/model-input.ts'
import { wordVector } from './model.ts'

const unit = (vector) => unitVectors('test', [vector], 1)[0]
const mix = (a, b, share) => unit(a.map((value, at) => share * value + (1 - share) * b[at]))
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0)

test.each([
  [384, 96],
  [385, 49],
  [768, 96],
  [1536, 96],
  [3072, 96],
])('a vector of %i numbers takes %i bytes, and keeps the order of cosines', (dimensions, bytes) => {
  const centre = new Array(foldedLengthOf(dimensions)).fill(0)
  const query = unit(wordVector('query', dimensions))
  const scorer = new CodeScorer(centred(query, centre))
  const passages = [0, 0.25, 0.45, 0.8].map((share) => mix(query, unit(wordVector('other', dimensions)), share))
  const codes = passages.map((passage) => encode(centred(passage, centre)))
  expect(codes[0]).toHaveLength(bytes)
  const estimates = codes.map((code) => scorer.cosine(code, 0))
  expect(estimates).toEqual(estimates.toSorted((a, b) => a - b))
  // Quantising shrinks every cosine by one factor, which calibration takes out.
  const factor = estimates[3] / dot(query, passages[3])
  for (const [at, passage] of passages.entries()) {
    expect(Math.abs(estimates[at] / factor - dot(query, passage))).toBeLessThan(0.15)
  }
})

test('calibration gives a model that puts all texts close together the scale of one that does not', () => {
  const common = unit(wordVector('common'))
  const samples = (shift) => {
    const questions = Array.from({ length: 32 }, (_, at) => unit(wordVector(`question ${at}`)))
    const passages = questions.map((question, at) => mix(question, unit(wordVector(`passage ${at}`)), 0.4))
    return [questions, passages].map((vectors) => vectors.map((vector) => mix(common, vector, shift)))
  }
  const [spread, close] = [calibrate(...samples(0)), calibrate(...samples(0.8))]
  expect([spread, close].map(isCalibrated)).toEqual([true, true])
  expect(close.related).toBeCloseTo(spread.related, 1)
  expect(close.unrelated).toBeCloseTo(spread.unrelated, 1)
})

test('a model that cannot tell an answer from another text is not calibrated', () => {
  const random = (kind) => Array.from({ length: 32 }, (_, at) => unit(wordVector(`${kind} ${at}`)))
  expect(isCalibrated(calibrate(random('question'), random('passage')))).toBe(false)
  const same = new Array(32).fill(unit(wordVector('same')))
  expect(isCalibrated(calibrate(same, same))).toBe(false)
})

test('keys and pages of records are read as they were written', () => {
  const record = fc.integer({ min: 1, max: 2 ** 48 - 1 })
  const property = fc.property(fc.array(fc.array(record)), (pages) => {
    const recordOf = (key) => {
      const bytes = new Uint8Array(7)
      writeKey(bytes, 0, key)
      return bytes
    }
    const file = Buffer.concat(pages.map((keys) => encodePage(keys.map(recordOf), 7)))
    const keysOf = (records) => Array.from({ length: records.length / 7 }, (_, at) => keyAt(records, 7 * at))
    expect(decodePages(file, 7).map(keysOf)).toEqual(pages)
  })
  fc.assert(property, { seed: 1 })
})

test('the model gets the title, the two nearest headings and the text', () => {
  const passage = { headings: ['Kiln', 'Use', 'Firing', 'Cooling'], text: 'Open the\r\n\r\nlid. ' }
  expect(modelInputOf(passage)).toBe('Kiln > Firing > Cooling\nOpen the lid.')
})

test('the input is never empty, too long or cut inside a character', () => {
  const text = fc.string({ unit: 'binary', maxLength: 900, size: 'max' })
  const property = fc.property(fc.array(text, { maxLength: 3 }), text, (headings, text) => {
    const input = modelInputOf({ headings, text })
    expect(input.length > 0 && input.length <= 800 && input.isWellFormed()).toBe(true)
  })
  fc.assert(property, { seed: 1 })
})
