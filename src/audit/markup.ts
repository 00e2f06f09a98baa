import { escapeHtml } from '../markdown/escape.ts'

/** Markup made by `html`. Any other value in a template is text, and is escaped. */
export class Markup {
  readonly source: string
  constructor(source: string) {
    this.source = source
  }
}

type MarkupContent = Markup | string | number | false | undefined | readonly MarkupContent[]

function write(content: MarkupContent): string {
  if (content instanceof Markup) return content.source
  if (typeof content === 'object') return content.map(write).join('')
  return content === false ? '' : escapeHtml(`${content ?? ''}`)
}

/** A template tag that keeps a site's text from becoming the report's markup. */
export function html(parts: TemplateStringsArray, ...contents: MarkupContent[]): Markup {
  return new Markup(parts.map((part, at) => part + write(contents[at])).join(''))
}
