// All pages of one description. This module loads the OpenAPI reader, so it is imported on first use.
import { pause } from '../../../http/bytes.ts'
import { escapeInline } from '../../../markdown/escape.ts'
import { frontMatter } from '../../../markdown/front-matter.ts'
import type { MenuLink } from '../../editor/navigation.ts'
import { groupBy } from '../../group-by.ts'
import type { MarkdownDocument } from '../../page/extract.ts'
import { UNKNOWN_ORIGIN } from '../../page/page-text.ts'
import { markdownPath } from '../../paths.ts'
import { clip, markdownLink } from '../../text.ts'
import { serverUrl } from './curl.ts'
import { Description, type DescriptionFiles } from './description.ts'
import { type Api, FieldList } from './fields.ts'
import { externalDocsOf, operationPage, operationTitleOf, signatureOf } from './operation-page.ts'
import { type Operation, operationsOf } from './operations.ts'
import { type Schema, Schemas, type Shape } from './schemas.ts'
import { credentialText, schemesOf } from './security.ts'
import { listOf, objectOf, uniqueName, valueText } from './values.ts'
import { blocks, code, itemProse, prose, section } from './wording.ts'

export { DescriptionError } from './parse.ts'

export interface ApiPages {
  /** The pages by their paths, with the overview first. */
  readonly pages: ReadonlyMap<string, MarkdownDocument>
  /** What is wrong with the description, though its pages could be written. */
  readonly problems: readonly string[]
}

export interface ApiPlace extends Pick<Api, 'origin'> {
  /** The description's path. */
  readonly path: string
  /** The overview's path. */
  readonly home: string
}

interface Listed {
  readonly operation: Operation
  readonly path: string
}

/** After writing this many pages, pause so that a server can answer its visitors. */
const PAGES_PER_TURN = 10

const urlOf = (path: string): string => UNKNOWN_ORIGIN + markdownPath(path)

/** Writes the overview at `home`, and below it a page for each operation and each schema that one links to. */
export async function apiPages(
  text: string,
  { path, home, origin }: ApiPlace,
  files: DescriptionFiles,
): Promise<ApiPages> {
  const description = await Description.load(path, text, files)
  const title = clip(valueText(objectOf(description.root.info).title), 80) || 'API'
  const overview = markdownLink(title, urlOf(home))
  const schemaNames = new Map([['index', 1]])
  const linked = new Map<Shape, { schema: Schema; name: string; path: string }>()
  const api: Api = {
    description,
    origin,
    schemas: new Schemas(description),
    schemaUrl(schema, name) {
      const page = linked.get(schema.shape) ?? {
        schema,
        name,
        path: `${home}/schemas/${uniqueName(name, schemaNames)}`,
      }
      linked.set(schema.shape, page)
      return urlOf(page.path)
    },
  }
  const names = new Map([['index', 1]])
  const listed = operationsOf(description).map((operation) => {
    const name =
      valueText(operation.fields.operationId).match(/.*[A-Za-z].*/)?.[0] ?? signatureOf(operation).toLowerCase()
    return { operation, path: `${home}/${uniqueName(name, names)}` }
  })
  const groups = groupsOf(description, listed)
  const byTitle = groupBy(listed, ({ operation }) => operationTitleOf(operation))

  const pages = new Map<string, MarkdownDocument>([[home, { markdown: '' }]])
  const add = async (page: string, fields: Record<string, string>, markdown: string): Promise<void> => {
    description.spend(markdown.length >> 7)
    pages.set(page, { markdown: `${frontMatter(fields)}${markdown}\n` })
    if (pages.size % PAGES_PER_TURN === 0) await pause()
  }
  const menu: MenuLink[] = [{ path: home, text: title, groups: [title] }]
  for (const [group, members] of groups) {
    for (const { operation, path: page } of members) {
      const fields = {
        title:
          operationTitleOf(operation) +
          (byTitle.get(operationTitleOf(operation))?.length === 1 ? '' : ` (${signatureOf(operation)})`),
        description: (operation.isWebhook ? 'Webhook ' : '') + signatureOf(operation),
      }
      await add(page, fields, operationPage(api, operation, overview))
      menu.push({ path: page, text: signatureOf(operation), groups: groups.size > 1 ? [title, group] : [title] })
    }
  }
  // A schema's page can link to further schemas, which this loop then meets too.
  for (const { schema, name, path: page } of linked.values()) {
    const { type, notes, fields } = new FieldList(api, 'both').body(schema)
    const markdown = blocks(
      `# Schema ${escapeInline(name)}`,
      `A schema of ${overview}: ${type}. ${notes}`.trimEnd(),
      fields,
    )
    await add(page, { title: `Schema ${name}`, description: `The fields of ${name}.` }, markdown)
    menu.push({ path: page, text: page, groups: [title, 'Schemas'] })
  }
  pages.set(home, { markdown: overviewPage(api, title, groups), navigation: [menu] })
  return { pages, problems: [...description.problems] }
}

/** The operations by their first tag, in the order of the description's list of tags. */
function groupsOf({ root }: Description, listed: readonly Listed[]): Map<string, Listed[]> {
  const byTag = groupBy(listed, ({ operation }) =>
    operation.isWebhook ? 'Webhooks' : valueText(listOf(operation.fields.tags)[0]) || 'Operations',
  )
  const order = new Set([...listOf(root.tags).map((tag) => valueText(objectOf(tag).name)), ...byTag.keys()])
  return new Map([...order].flatMap((tag) => (byTag.has(tag) ? [[tag, byTag.get(tag) as Listed[]]] : [])))
}

function overviewPage(api: Api, title: string, groups: ReadonlyMap<string, Listed[]>): string {
  const { description } = api
  const { root, path } = description
  const info = objectOf(root.info)
  const url = UNKNOWN_ORIGIN + path
  const [first] = [...groups.values()][0] ?? []
  const servers = (root.servers ? listOf(root.servers).map(objectOf) : (first?.operation.servers ?? [])).map(
    (server) => {
      const template = valueText(server.url).includes('{') && `Its template is ${code(server.url)}.`
      return ['-', code(serverUrl(api, server)), template, itemProse(server.description)].filter(Boolean).join(' ')
    },
  )
  const tags = new Map(listOf(root.tags).map((tag) => [valueText(objectOf(tag).name), objectOf(tag)]))
  const item = ({ operation, path: page }: Listed): string =>
    `- ${markdownLink(operationTitleOf(operation), urlOf(page))}: ${code(signatureOf(operation))}${operation.fields.deprecated === true ? ' (deprecated)' : ''}`
  const version = valueText(info.version) && `Version ${escapeInline(valueText(info.version))}. `
  const markdown = blocks(
    `# ${escapeInline(title)}`,
    prose(info.summary),
    prose(info.description, 2),
    `${version}Source: ${markdownLink('the OpenAPI description', url)}. ${externalDocsOf(root)}`.trimEnd(),
    section('Base URLs', servers.join('\n')),
    section(
      'Authentication',
      schemesOf(description)
        .map((each) => `- ${credentialText(each)}`)
        .join('\n'),
    ),
    ...[...groups].map(([tag, members]) =>
      section(escapeInline(tag), prose(tags.get(tag)?.description), members.map(item).join('\n')),
    ),
  )
  return `${frontMatter({ title, description: info.summary || info.description ? undefined : `The operations of ${title}.` })}${markdown}\n`
}
