// Reads the parts that are JSON, and checks every value that a search relies on.
import { damagedIndex } from './damage.ts'
import { MAX_SHARD_BITS, PART, SEARCH_FORMAT, type SearchManifest } from './layout.ts'

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0
const isText = (value: unknown): boolean => typeof value === 'string'

function isListOf<Item>(list: readonly Item[] | undefined, isSound: (item: Item) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => item !== null && isSound(item))
}

function parse<Value>(name: string, bytes: Uint8Array): Value {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)) ?? {}
  } catch {
    throw damagedIndex(`the part ${name} is not JSON`)
  }
}

export function parseSearchManifest(bytes: Uint8Array): SearchManifest {
  const manifest = parse<SearchManifest>(PART.manifest, bytes)
  const { format, pages, passages, pageLength, termBytes, termBits, spellingBits, mapBits } = manifest
  if (isCount(format) && format > SEARCH_FORMAT) {
    throw new Error(`the search index has the newer format ${format}; update agentlane to read it`)
  }
  const isSound =
    format === SEARCH_FORMAT &&
    [pages, passages, pageLength, termBytes, termBits, spellingBits, mapBits].every(isCount) &&
    Math.max(termBits, spellingBits, mapBits) <= MAX_SHARD_BITS &&
    isListOf(manifest.groups, (group) => isText(group.tag) && isText(group.rules)) &&
    isListOf(manifest.commonTerms, (term) => Array.isArray(term) && isCount(term[1])) &&
    isListOf(manifest.firstPaths, isText) &&
    isListOf(manifest.versions, (folder) => Array.isArray(folder) && isText(folder[0]))
  if (!isSound) throw damagedIndex(`the part ${PART.manifest} lacks a field`)
  return manifest
}

export function parsePaths(name: string, bytes: Uint8Array, count: number): string[] {
  const paths = parse<string[]>(name, bytes)
  if (isListOf(paths, isText) && paths.length === count) return paths
  throw damagedIndex(`the part ${name} does not list ${count} pages`)
}
