// The site as one skill (https://agentskills.io/specification), and the two indexes by which clients discover it.
import { escapeInline } from '../../markdown/escape.ts'
import { frontMatter } from '../../markdown/front-matter.ts'
import { type Entry, type SiteIndex, titleOf } from '../store/entry.ts'
import { clip, markdownLink } from '../text.ts'
import { namesOf, type SiteIdentity } from './index-parts.ts'
import { layoutOf, UNNAMED_SECTIONS } from './llms-sections.ts'

/** The folders of versions 0.2.0 and 0.1.0 of cloudflare/agent-skills-discovery-rfc. OpenCode reads the older one. */
const SKILL_FOLDERS = ['/.well-known/agent-skills/', '/.well-known/skills/'] as const
export const SKILL_INDEXES: readonly string[] = SKILL_FOLDERS.map((folder) => `${folder}index.json`)
/** The paths that `skillFiles` can give. */
export const SKILL_PATH = /^\/\.well-known\/(?:agent-)?skills\/(?:index\.json|[a-z\d-]{1,64}\/SKILL\.md)$/
const SCHEMA = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json'

const MAX_NAME_LENGTH = 64
/** The limit is 1,024, and some clients count a character outside the BMP twice. */
const MAX_DESCRIPTION_LENGTH = 512
const MAX_TOPICS = 40
const MAX_PAGES_OUTSIDE_SECTIONS = 12

/** A section of the site, or a page that is in none. */
export interface Topic {
  readonly name: string
  /** The path of its first page. */
  readonly link: string
  readonly contents?: string
}

/** What a site covers. It holds no counts or dates, so that an installed skill stays true while pages are added. */
export function topicsOf({ entries }: SiteIndex, groups: SiteIdentity['groups']): Topic[] {
  const topics = layoutOf(entries, groups).main.flatMap(({ name, entries }): Topic[] => {
    if (UNNAMED_SECTIONS.includes(name))
      return entries.slice(0, MAX_PAGES_OUTSIDE_SECTIONS).map((entry) => ({ name: titleOf(entry), link: entry.link }))
    const parts = new Set(entries.map((entry) => entry.groups?.[0] ?? titleOf(entry)))
    parts.delete(name)
    return [{ name, link: (entries[0] as Entry).link, contents: clip([...parts].join('; '), 200) }]
  })
  return topics.slice(0, MAX_TOPICS)
}

/** SKILL.md and its index in each of the two folders, by their paths from the site's root. */
export async function skillFiles(
  index: SiteIndex,
  site: SiteIdentity,
  topics: readonly Topic[] = topicsOf(index, site.groups),
): Promise<Map<string, string>> {
  const { title, summary } = namesOf(index, site)
  const name = skillNameOf(title, site.root)
  const description = descriptionOf(title, summary, topics)
  const text = frontMatter({ name, description }) + instructionsOf(title, summary, site, topics)
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))
  const digest = `sha256:${Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('')}`
  // The URL is relative to the index, so it also holds under a base path and on a preview's host.
  const url = `${name}/SKILL.md`
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
  const [current, older] = SKILL_FOLDERS
  return new Map([
    [current + url, text],
    [older + url, text],
    [`${current}index.json`, json({ $schema: SCHEMA, skills: [{ name, type: 'skill-md', description, url, digest }] })],
    [`${older}index.json`, json({ skills: [{ name, description, files: ['SKILL.md'] }] })],
  ])
}

/**
 * Matches titles that any site could have. Skills are installed by name, so two such sites would replace each other.
 */
const GENERIC_NAME = /^(?:(?:the|this|docs?|documentation|home|index|welcome|site|manual|api|reference|v?\d+)(?:-|$))*$/

/** A name has only `a-z`, digits and single hyphens. For a title that gives none, as in Japanese, the URL is used. */
function skillNameOf(title: string, root: string): string {
  const slugOf = (text: string): string => {
    const words =
      text
        .normalize('NFKD')
        .toLowerCase()
        .replace(/\p{M}/gu, '')
        .match(/[a-z\d]+/g) ?? []
    return words.join('-').slice(0, MAX_NAME_LENGTH).replace(/-$/, '')
  }
  const slug = slugOf(title)
  return (GENERIC_NAME.test(slug) ? slugOf(root.replace(/^https?:\/\/(?:www\.)?/, '')) : slug) || 'site'
}

/** An agent sees only this text when it decides whether to load the skill. */
function descriptionOf(title: string, summary: string, topics: readonly Topic[]): string {
  const names = topics.map(({ name }) => name).filter((name) => name !== title)
  const sentences = [
    `Search and read the pages of ${title}. Use it for questions that this site may answer.`,
    clip(summary, 200),
    names.length > 0 && `Topics: ${names.join('; ')}`,
  ]
  // Claude refuses a description that has angle brackets, and simple readers end the front matter at any "---".
  const text = sentences.filter(Boolean).join(' ').replace(/[<>]/g, ' ').replace(/-{3,}/g, '—')
  return clip(text, MAX_DESCRIPTION_LENGTH)
}

function instructionsOf(title: string, summary: string, site: SiteIdentity, topics: readonly Topic[]): string {
  const { root, searchUrl, mcpUrl } = site
  const ways = [
    searchUrl &&
      `Search first: GET \`${searchUrl}<words>\`, with the words URL-encoded. It gives the best passages as Markdown, each with a link to its section.`,
    `${markdownLink('llms.txt', `${root}/llms.txt`)} lists the pages. Follow its links to read them as Markdown.`,
    mcpUrl && `An MCP client can connect to \`${mcpUrl}\` for the tools \`search\` and \`fetch\`.`,
  ]
  const item = ({ name, link: path, contents }: Topic): string =>
    `- ${markdownLink(name, root + path)}${contents ? `: ${escapeInline(contents)}` : ''}`
  const blocks = [
    `# ${escapeInline(title)}`,
    `> ${escapeInline(summary)}`,
    'Look the answer up on the site, since it may have changed since you were trained.',
    `## Find an answer\n\n${ways.flatMap((way) => (way ? `- ${way}` : [])).join('\n')}`,
    topics.length > 0 && `## Some of what the site covers\n\n${topics.map(item).join('\n')}`,
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
