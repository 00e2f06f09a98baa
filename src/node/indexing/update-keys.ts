import { digest } from '../../http/digest.ts'
import type { IndexPlan } from '../../site/indexer/plan.ts'
import { encodeJson } from '../../site/page/page-text.ts'
import type { UpdateKeys } from '../../site/store/stored-format.ts'
import { PACKAGE_VERSION } from '../version.ts'

/**
 * Digests of everything besides a page itself that affects its stored record. `others` are further options that affect
 * the crawl.
 */
export async function updateKeys(
  { conversion, converts, rootPath, roots }: IndexPlan,
  { hasLogin = false, others = [] as readonly unknown[] } = {},
): Promise<Required<UpdateKeys>> {
  const release = PACKAGE_VERSION
  const options = await digest(encodeJson([conversion, converts, rootPath, hasLogin]))
  return { release, options, settings: await digest(encodeJson([release, options, roots.at(-1), others])) }
}
