import { webUrl } from '../../http/url.ts'
import type { RobotsTexts } from '../robots/site-rules.ts'
import type { SiteRoots } from '../sources/site-roots.ts'
import type { FileAnswer, SiteSource } from '../sources/source.ts'

/** RFC 9309, section 2.3.1.2. */
const MAX_REDIRECTS = 5

/** Throws if robots.txt is unreachable. The RFC says that everything is then forbidden (section 2.3.1.4). */
export async function readRobots(source: SiteSource, roots: SiteRoots): Promise<RobotsTexts> {
  const follow = async (first: FileAnswer | undefined): Promise<string> => {
    let answer = first
    for (let redirects = 0; answer?.kind === 'moved' && redirects < MAX_REDIRECTS; redirects++) {
      const url = webUrl(answer.location) as URL
      const path = roots.pathOf(url)
      if (path) answer = await source.file(path + url.search)
      else if (roots.hasHost(url.host)) answer = await source.hostFile?.(url.pathname + url.search)
      // A site may send every unknown path to its login or its shop. Only a text file can hold rules.
      else if (!/\.txt$/i.test(url.pathname)) return ''
      else throw new Error(`it redirects to ${url.origin}, and no other host is asked; serve it from this one`)
    }
    return answer?.kind === 'text' ? answer.text : ''
  }
  return {
    own: await follow(await source.file('/robots.txt')),
    host: await follow(await source.hostFile?.('/robots.txt')),
  }
}
