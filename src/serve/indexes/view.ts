import type { OpenMeaning } from '../../site/meaning/open-meaning.ts'
import { IndexView } from '../../site/store/index-view.ts'
import type { IndexStore } from '../../site/store/store.ts'
import type { Settings } from '../options/settings.ts'

/** An index as these options show it. */
export function viewOf(
  store: IndexStore,
  { isExcluded, isUnlisted, markdownPathOf }: Settings,
  meaning?: OpenMeaning,
): IndexView {
  return new IndexView(store, { isListed: (path) => !isExcluded(path) && !isUnlisted(path), markdownPathOf, meaning })
}
