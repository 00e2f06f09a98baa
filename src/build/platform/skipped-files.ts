// A function is billed by the request, so it is not run for files that are never a page.
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { resolveRules } from '../../serve/policy/policy.ts'

/** What a browser loads for a page. */
const ASSETS = `css js mjs map wasm webmanifest png jpg jpeg gif svg webp avif ico woff woff2 ttf otf eot
  mp3 m4a ogg wav mp4 mov webm vtt pagefind pf_meta pf_index pf_fragment`.split(/\s+/)

/** Documents, data and archives, the stored index among them. */
const DOWNLOADS = 'json bin xml rss atom csv pdf epub docx xlsx pptx zip gz tgz bz2 xz tar dmg exe'.split(' ')

/** The extensions for which the function does not run. If the policy blocks any agent, it must run for downloads. */
export const skippedExtensions = (options: AgentlaneOptions): string[] =>
  resolveRules(options).isBlocked ? ASSETS : [...ASSETS, ...DOWNLOADS]
